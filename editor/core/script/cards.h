/* Cutting a page's cards apart and joining them, as its rows come and go. These take a layout from
 * before the step's first edit, and give no positions to the cards that they make. */
#pragma once

#include "core/script/layout.h"

/* Those for whose sake no empty card is kept. */
#define SCRIPT_IDLE_FIELDS "id was title by type pick asks"

/* An empty action that nothing leads to. */
DocElement *script_card_new(const ScriptLayout *layout);
/* The same between a card that is no fork and what it led to. */
DocElement *script_card_after(const ScriptLayout *layout, DocElement *card);
/* The same in the place of the card, to which it leads: all ways to that now lead to it. */
DocElement *script_card_before(const ScriptLayout *layout, DocElement *card);
/* The same between a link and where it led. */
DocElement *script_card_into(const ScriptLayout *layout, DocElement *link);
/* Moves the effects from `first` on, which may be NULL, and all that a scene's card does after
 * them, to a new card that it then leads to. Returns that. */
DocElement *script_card_split(const ScriptLayout *layout, DocElement *card, DocElement *first);
/* Has a card that is no fork lead there instead, or for NULL nowhere. Returns the link. */
DocElement *script_card_lead(const ScriptLayout *layout, DocElement *card, const DocElement *to);
/* Where such a card leads, or NULL. */
DocElement *script_card_onward(const ScriptLayout *layout, const DocElement *card);

/* Deletes those that do nothing, wherever the ways to them can lead past them. */
void script_drop_cards(const ScriptLayout *layout, const GPtrArray *cards);
void script_drop_card(const ScriptLayout *layout, DocElement *card);

/* After edits that have put someone else before a card, has its lines spoken as the layout shows
 * them, all but `except`. */
void script_keep_speakers(const ScriptLayout *layout, const DocElement *except);

void script_mark_rejoin(const ScriptLayout *layout, DocElement *card, DocElement *fork);
/* Whether a condition or a line names it, as in how often it has happened. It searches the story.
 */
gboolean script_card_is_asked_about(DocDocument *document, const DocElement *card);
