/* Conditions that hold to a degree, and so can stand for a number too. */
#pragma once

#include "core/wording/sentences/menu.h"

/* Whether it names one, or joins one with others by `and`, `or` and `not`. FALSE for NULL. */
gboolean ed_is_degree(DocDocument *document, const TroupeSyntax *node);
/* Another to join the menu's node with, if that is one; or else NULL. */
char *ed_menu_other_degree(const EdMenu *menu);
void ed_menu_offer_degrees(const EdMenu *menu);
/* As the ways in which a factor of a weight can go, with a row for a new one. */
void ed_menu_offer_degree_factors(const EdMenu *menu);
/* Drops the rows that would leave a plain condition where a number is needed. */
void ed_menu_keep_degrees(const EdMenu *menu);
