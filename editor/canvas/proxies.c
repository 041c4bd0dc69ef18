/* GTK tells assistive technologies only of widgets, so each card in view, and its port, has an
 * invisible one that lies over it. */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "canvas/surface-private.h"
#include "studio/words.h"

#define MOST_CARDS 60
/* Not for every frame of a pan. */
#define DELAY_MS 80

static GtkWidget *proxy_at(EdSurface *self, guint index)
{
    if (index == self->proxies->len) {
        GtkWidget *proxy =
            g_object_new(ADW_TYPE_BIN, "accessible-role",
                         index % 2 ? GTK_ACCESSIBLE_ROLE_IMG : GTK_ACCESSIBLE_ROLE_LIST_ITEM,
                         "can-target", FALSE, NULL);
        gtk_widget_set_parent(proxy, GTK_WIDGET(self));
        g_ptr_array_add(self->proxies, proxy);
    }
    return self->proxies->pdata[index];
}

static void stand_for(GtkWidget *proxy, const EdCard *card, const char *name)
{
    g_object_set_data_full(G_OBJECT(proxy), "element", doc_element_ref(card->element),
                           (GDestroyNotify)doc_element_unref);
    gtk_accessible_update_property(GTK_ACCESSIBLE(proxy), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static char *read_aloud(const EdCard *card)
{
    GString *text = g_string_new(card->caption);
    for (guint i = 0; i < card->texts->len; i++)
        g_string_append_printf(text, "\n%s", ed_card_text(card, i)->words);
    for (guint i = 0; i < card->rows->len; i++) {
        const EdRow *row = ed_card_row(card, i);
        g_string_append_printf(text, "\n→ %s, %s", row->title.words, row->detail.words);
    }
    return g_strstrip(g_string_free(text, FALSE));
}

static void describe(EdSurface *self, const EdCard *card, guint index)
{
    g_autofree char *title = card->shape == ED_SHAPE_NODE
                                 ? ed_words_title(self->view->scene->document, card->element)
                                 : g_strdup(ed_card_text(card, 0)->words);
    g_autofree char *description = read_aloud(card);
    GtkWidget *body = proxy_at(self, index);
    stand_for(body, card, title);
    gtk_accessible_update_property(GTK_ACCESSIBLE(body), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   description, -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(body), GTK_ACCESSIBLE_STATE_SELECTED,
                                ed_studio_is_selected(self->studio, card->element), -1);
    gtk_widget_set_visible(body, TRUE);

    g_autofree char *port_name = g_strdup_printf(_("New link from %s"), title);
    GtkWidget *port = proxy_at(self, index + 1);
    stand_for(port, card, port_name);
    gtk_widget_set_visible(port, card->can_link);
}

static gboolean update(gpointer data)
{
    EdSurface *self = data;
    const EdScene *scene = ed_surface_scene(self);
    const graphene_rect_t area = ed_surface_area(self);
    guint used = 0;
    for (guint i = 0; scene && !scene->wants_arranging && i < scene->cards->len; i++) {
        const EdCard *card = scene->cards->pdata[i];
        if (used < 2 * MOST_CARDS && ed_overlap(&card->box, &area)) {
            describe(self, card, used);
            used += 2;
        }
    }
    for (guint i = used; i < self->proxies->len; i++)
        gtk_widget_set_visible(self->proxies->pdata[i], FALSE);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    self->proxy_source = 0;
    return G_SOURCE_REMOVE;
}

void ed_proxies_schedule(EdSurface *self)
{
    if (!self->proxy_source)
        self->proxy_source = g_timeout_add(DELAY_MS, update, self);
}

void ed_proxies_allocate(EdSurface *self)
{
    for (guint i = 0; i < self->proxies->len; i++) {
        GtkWidget *proxy = self->proxies->pdata[i];
        if (!gtk_widget_get_visible(proxy))
            continue;
        const EdScene *scene = self->view->scene;
        const EdCard *card =
            scene ? ed_scene_card(scene, g_object_get_data(G_OBJECT(proxy), "element")) : NULL;
        graphene_rect_t box = {0};
        if (card) {
            const graphene_point_t port = ed_card_port(card, NULL);
            box = i % 2 ? ed_grown(ed_span(port, port), 8) : card->box;
        }
        box.origin = ed_surface_from_scene(self, box.origin);
        graphene_size_scale(&box.size, self->view->zoom, &box.size);
        ed_surface_place_child(self, proxy, box);
    }
}
