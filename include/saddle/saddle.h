/* The whole public API of saddle. */
#ifndef SADDLE_SADDLE_H
#define SADDLE_SADDLE_H

#include <saddle/base.h>
#include <saddle/batch.h>
#include <saddle/check.h>
#include <saddle/classify.h>
#include <saddle/count.h>
#include <saddle/equilibria.h>
#include <saddle/evaluate.h>
#include <saddle/exhaustion.h>
#include <saddle/explain.h>
#include <saddle/format.h>
#include <saddle/game.h>
#include <saddle/learn.h>
#include <saddle/learner.h>
#include <saddle/match.h>
#include <saddle/matrix.h>
#include <saddle/number.h>
#include <saddle/open.h>
#include <saddle/pgn.h>
#include <saddle/play.h>
#include <saddle/request.h>
#include <saddle/rules.h>
#include <saddle/script.h>
#include <saddle/solve.h>
#include <saddle/store.h>
#include <saddle/strategy.h>
#include <saddle/tree.h>

#endif
