/* The whole public API of saddle. */
#ifndef SADDLE_SADDLE_H
#define SADDLE_SADDLE_H

#include <saddle/base.h>
#include <saddle/classify.h>
#include <saddle/count.h>
#include <saddle/equilibria.h>
#include <saddle/explain.h>
#include <saddle/format.h>
#include <saddle/game.h>
#include <saddle/matrix.h>
#include <saddle/open.h>
#include <saddle/solve.h>
#include <saddle/tree.h>

#endif
