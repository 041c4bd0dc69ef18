#include "preview/history.h"

void ed_history_init(EdHistory *self, guint limit)
{
    *self = (EdHistory){
        .shown = g_list_store_new(ED_TYPE_ENTRY),
        .pending = g_ptr_array_new_with_free_func(g_object_unref),
        .limit = limit,
    };
}

void ed_history_clear(EdHistory *self)
{
    g_clear_object(&self->shown);
    g_clear_pointer(&self->pending, g_ptr_array_unref);
}

static void trim_pending(EdHistory *self)
{
    if (self->pending->len > self->limit)
        g_ptr_array_remove_range(self->pending, 0, self->pending->len - self->limit);
}

void ed_history_add(EdHistory *self, EdEntry *entry)
{
    if (self->pending->len >= 2 * self->limit)
        trim_pending(self);
    g_ptr_array_add(self->pending, g_object_ref(entry));
}

void ed_history_start_over(EdHistory *self)
{
    g_ptr_array_set_size(self->pending, 0);
    self->is_stale = TRUE;
}

void ed_history_publish(EdHistory *self)
{
    trim_pending(self);
    guint shown = g_list_model_get_n_items(G_LIST_MODEL(self->shown));
    guint kept = self->is_stale ? 0 : MIN(shown, self->limit - self->pending->len);
    if (kept < shown)
        g_list_store_splice(self->shown, 0, shown - kept, NULL, 0);
    if (self->pending->len)
        g_list_store_splice(self->shown, kept, 0, self->pending->pdata, self->pending->len);
    g_ptr_array_set_size(self->pending, 0);
    self->is_stale = FALSE;
}

EdEntry *ed_entry_at(GListModel *entries, guint index)
{
    EdEntry *entry = g_list_model_get_item(entries, index);
    g_object_unref(entry);
    return entry;
}
