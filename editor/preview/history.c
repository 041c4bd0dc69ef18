#include "preview/history.h"

void ed_history_init(EdHistory *self, guint limit)
{
    *self = (EdHistory){
        .shown = g_list_store_new(ED_TYPE_ENTRY),
        .latest = g_ptr_array_new_with_free_func(g_object_unref),
        .limit = limit,
    };
}

void ed_history_clear(EdHistory *self)
{
    g_clear_object(&self->shown);
    g_clear_pointer(&self->latest, g_ptr_array_unref);
}

void ed_history_add(EdHistory *self, EdEntry *entry)
{
    if (self->latest->len >= 2 * self->limit)
        g_ptr_array_remove_range(self->latest, 0, self->limit);
    g_ptr_array_add(self->latest, g_object_ref(entry));
}

void ed_history_start_over(EdHistory *self)
{
    g_ptr_array_set_size(self->latest, 0);
}

/* Where such an entry first stands, or 0. */
static guint find(GListModel *entries, const EdEntry *entry)
{
    for (guint i = 0; i < g_list_model_get_n_items(entries); i++) {
        if (ed_entry_equal(ed_entry_at(entries, i), entry))
            return i;
    }
    return 0;
}

/* Rows are dear to make, so those that would read the same stay, even after a replay. */
void ed_history_publish(EdHistory *self, guint most)
{
    GListModel *shown = G_LIST_MODEL(self->shown);
    guint count = MIN(self->latest->len, MIN(most, self->limit));
    gpointer *wanted = count ? &self->latest->pdata[self->latest->len - count] : NULL;

    guint dropped = count ? find(shown, wanted[0]) : 0;
    if (dropped)
        g_list_store_splice(self->shown, 0, dropped, NULL, 0);

    guint remaining = g_list_model_get_n_items(shown);
    guint kept = 0;
    while (kept < MIN(remaining, count) && ed_entry_equal(ed_entry_at(shown, kept), wanted[kept]))
        kept++;
    if (kept < MAX(remaining, count))
        g_list_store_splice(self->shown, kept, remaining - kept,
                            kept < count ? wanted + kept : NULL, count - kept);
}

EdEntry *ed_entry_at(GListModel *entries, guint index)
{
    EdEntry *entry = g_list_model_get_item(entries, index);
    g_object_unref(entry);
    return entry;
}
