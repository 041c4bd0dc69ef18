/* The latest entries of a run. Views see new ones only when they are published, so a fast run or
 * a replay costs them one update, not one per entry. */
#pragma once

#include "preview/entry.h"

typedef struct {
    GListStore *shown; /* Of EdEntry, oldest first. */
    GPtrArray *pending;
    guint limit;
    gboolean is_stale; /* What is shown belongs to an earlier run. */
} EdHistory;

void ed_history_init(EdHistory *self, guint limit);
void ed_history_clear(EdHistory *self);

void ed_history_add(EdHistory *self, EdEntry *entry);
void ed_history_start_over(EdHistory *self);
void ed_history_publish(EdHistory *self);

/* The entry at `index` in a list of entries, which the list keeps alive. */
EdEntry *ed_entry_at(GListModel *entries, guint index);
