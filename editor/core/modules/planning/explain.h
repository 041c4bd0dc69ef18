/* Plans in the designer's words. All results are translated plain text. */
#pragma once

#include <troupe-plans.h>

#include "core/wording/explain/explain.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TroupePlan, troupe_plan_free)

/* A PLAN event as a sentence, and the lines that go under it: its steps, or what is lacking. */
char *ed_explain_plan(EdTitles titles, const TroupeWorld *world, const TroupeEvent *event);
char *ed_explain_plan_in_full(EdTitles titles, const TroupeEvent *event);

/* "Unlock (the back door)". */
char *ed_explain_step(EdTitles titles, const TroupePlanStep *step);
/* "so that I have the key, for “Unlock”". */
char *ed_explain_purpose(EdTitles titles, const TroupePlan *plan, const TroupePlanStep *step);
/* "3 steps, effort 7". */
char *ed_explain_plan_size(const TroupePlan *plan);
/* Why there is no plan, a line for each link of the chain. */
char *ed_explain_lacks(EdTitles titles, const TroupePlan *plan);
/* Its goal as a condition, with the values of the card's parameters. */
char *ed_explain_goal(EdTitles titles, const TroupePlan *plan);
