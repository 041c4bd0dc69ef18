/* The latest entries of a run. Views see new ones only when they are published, so a fast run or
 * a replay costs them one update, not one per entry. */
#pragma once

#include "preview/entry.h"

typedef struct {
    GListStore *shown; /* Of EdEntry, oldest first. */
    GPtrArray *latest; /* Up to twice the limit, so that it is seldom trimmed. */
    guint limit;
} EdHistory;

void ed_history_init(EdHistory *self, guint limit);
void ed_history_clear(EdHistory *self);

void ed_history_add(EdHistory *self, EdEntry *entry);
void ed_history_start_over(EdHistory *self);
/* Shows the latest entries: `most` of them, within the limit. */
void ed_history_publish(EdHistory *self, guint most);

/* The entry at `index` in a list of entries, which the list keeps alive. */
EdEntry *ed_entry_at(GListModel *entries, guint index);
