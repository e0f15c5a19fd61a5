/* The concepts that are not just Nash equilibria: correlation, commitment, and the logit path. */
#ifndef SADDLE_RENDER_EQUILIBRIA_CONCEPT_REPORT_H
#define SADDLE_RENDER_EQUILIBRIA_CONCEPT_REPORT_H

#include "render/equilibria/behaviour_report.h"
#include "text/json.h"

/* A correlated equilibrium, or a commitment. */
void saddle_report_incentives(const equilibria_page *at);
void saddle_json_distribution(json_writer *json, const solved_game *solved);

/* Some points of the path, and with `has_graph`, its graph. */
void saddle_report_logit_path(const equilibria_page *at, bool has_graph);
void saddle_json_logit_path(json_writer *json, const solved_game *solved);
void saddle_write_logit_graph(const solved_game *solved, FILE *out);

#endif
