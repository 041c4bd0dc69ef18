/* The surface's named actions. */
#include "config.h"

#include <glib/gi18n.h>

#include "core/document/edit/fits.h"
#include "core/document/edit/routines.h"
#include "core/document/edit/scenes.h"
#include "core/document/edit/steps.h"
#include "ui/canvas/input/surface-private.h"
#include "ui/canvas/kinds/routine.h"
#include "ui/canvas/kinds/steps.h"
#include "ui/canvas/scene/edits.h"
#include "ui/widgets/keys.h"

#define ZOOM_STEP 1.25F

static void tell(EdSurface *self, const char *remark)
{
    if (remark)
        ed_context_message(self->context, "%s", remark);
}

void ed_commands_link(EdSurface *self, DocElement *from, DocElement *link, DocElement *to)
{
    EdScene *scene = ed_surface_scene(self);
    const EdCard *card = ed_scene_card(scene, to);
    const EdLooseEnd end = {from, link, card ? ed_card_inlet(card) : self->menu_place, .to = to};
    if (ed_routine_needs_when(self, &end)) {
        ed_routine_ask_when(self, &end);
        return;
    }
    g_autoptr(GArray) meanings = ed_edit_meanings(scene, from, link, to);
    g_autofree char *remark = NULL;
    if (meanings->len)
        ed_meanings_open(self, from, to, meanings);
    else
        ed_edit_link(scene, from, link, to, &remark);
    tell(self, remark);
}

void ed_commands_end_at(EdSurface *self, const EdLooseEnd *end, DocElement *card)
{
    g_autofree char *remark = NULL;
    if (end->trigger)
        ed_routine_end_at(self, end, card);
    else if (end->inserts)
        ed_edit_insert(ed_surface_scene(self), end->from, end->link, card, &remark);
    else
        ed_commands_link(self, end->from, end->link, card);
    tell(self, remark);
}

void ed_commands_add(EdSurface *self, const EdTemplate *template, const char *words,
                     const EdLooseEnd *end)
{
    EdScene *scene = ed_surface_scene(self);
    if (scene->kind->create_after || scene->kind == &ed_routine_kind ||
        scene->kind == &ed_steps_kind) {
        (scene->kind->create_after ? ed_script_add : ed_routine_add)(self, template, words, end);
        return;
    }
    g_autofree char *remark = NULL;
    const char *field = template->field;
    doc_document_begin(scene->document, NULL);
    DocElement *element = ed_edit_add(scene, template, words,
                                      GRAPHENE_POINT_INIT(end->end.x, end->end.y - ED_PORT_HEIGHT));
    if (end->from)
        (end->inserts ? ed_edit_insert : ed_edit_link)(scene, end->from, end->link, element,
                                                       &remark);
    doc_document_end(scene->document);
    tell(self, remark);
    ed_context_select(self->context, element);
    ed_surface_show(self, element);
    if (!words || !*words)
        ed_writer_begin(self, element, field);
}

EdHit ed_commands_chosen(EdSurface *self)
{
    EdScene *scene = ed_surface_scene(self);
    DocElement *element = self->picked ? self->picked : ed_context_get_selected(self->context);
    EdCard *card = scene ? ed_scene_card(scene, element) : NULL;
    if (!card || ed_context_get_selection(self->context)->len != 1)
        return (EdHit){0};
    ed_scene_refresh(scene, card);
    return (EdHit){ED_PART_BODY, card, ed_card_find_row(card, element)};
}

/* The same, in a command that is on offer only when there is one. */
static EdHit subject(EdSurface *self)
{
    const EdHit hit = ed_commands_chosen(self);
    g_assert(hit.card);
    return hit;
}

static graphene_point_t middle(EdSurface *self)
{
    return GRAPHENE_POINT_INIT((float)self->width / 2, (float)self->height / 2);
}

static graphene_point_t free_spot_in_view(EdSurface *self)
{
    const graphene_rect_t area = ed_surface_area(self);
    const graphene_point_t centre = ed_surface_to_scene(self, middle(self).x, middle(self).y);
    graphene_rect_t box = {{centre.x - ED_CARD_WIDTH / 2, centre.y - 50}, {ED_CARD_WIDTH, 90}};
    const graphene_point_t below = ed_scene_free_spot(self->view->scene, box);
    box.origin = below;
    for (int column = 0; column < 16 && !graphene_rect_contains_rect(&area, &box); column++) {
        box.origin.x = area.origin.x + ED_GAP_Y + (float)column * ED_GAP_X;
        box.origin.y = area.origin.y + ED_GAP_Y;
        box.origin = ed_scene_free_spot(self->view->scene, box);
    }
    return graphene_rect_contains_rect(&area, &box) ? box.origin : below;
}

/* A new frame goes round the selected cards, if there are any. */
static graphene_rect_t new_frame_box(EdSurface *self, graphene_rect_t box)
{
    GPtrArray *selection = ed_context_get_selection(self->context);
    gboolean any = FALSE;
    for (guint i = 0; i < selection->len; i++) {
        const EdCard *card = ed_scene_card(self->view->scene, selection->pdata[i]);
        if (!card)
            continue;
        const graphene_rect_t room = ed_frame_around(ed_card_extent(card));
        graphene_rect_union(any ? &box : &room, &room, &box);
        any = TRUE;
    }
    return box;
}

static void add_at(EdSurface *self, const char *id, graphene_point_t place)
{
    EdScene *scene = ed_surface_scene(self);
    const EdTemplate *template = ed_scene_template(scene, id);
    if (template) {
        const EdLooseEnd end = ed_loose_end(NULL, NULL, place);
        ed_commands_add(self, template, NULL, &end);
        return;
    }
    const gboolean is_frame = g_str_equal(id, "frame");
    DocElement *element = ed_edit_add_decoration(
        scene, is_frame ? DOC_FRAME : DOC_STICKY,
        is_frame ? new_frame_box(self, GRAPHENE_RECT_INIT(place.x, place.y, 420, 260))
                 : GRAPHENE_RECT_INIT(place.x, place.y, 210, 80));
    ed_context_select(self->context, element);
    ed_writer_begin(self, element, is_frame ? FIELD_TITLE : FIELD_TEXT);
}

static void add(EdSurface *self, GVariant *id)
{
    ed_writer_finish(self);
    EdScene *scene = ed_surface_scene(self);
    const EdTemplate *template = ed_scene_template(scene, g_variant_get_string(id, NULL));
    const EdCard *chosen = ed_commands_chosen(self).card;
    /* A scene is written from one card on to the next. */
    if (template && scene->kind->create_after && chosen && chosen->can_link) {
        const EdLooseEnd end = ed_script_end_after(scene, chosen);
        ed_commands_add(self, template, NULL, &end);
    } else if (template && scene->kind == &ed_routine_kind && chosen && chosen->can_link &&
               !doc_count_exits(chosen->element, "done") &&
               !doc_card_is_endless(scene->document, chosen->element)) {
        const EdLooseEnd end =
            ed_loose_end(chosen->element, NULL, ed_scene_spot_after(scene, chosen));
        ed_commands_add(self, template, NULL, &end);
    } else {
        add_at(self, g_variant_get_string(id, NULL), free_spot_in_view(self));
    }
}

static void add_here(EdSurface *self, GVariant *id)
{
    add_at(self, g_variant_get_string(id, NULL), self->menu_place);
}

static void find(EdSurface *self)
{
    ed_finder_open(self, ed_loose_end(NULL, NULL, free_spot_in_view(self)));
}

static EdLooseEnd end_after_chosen(EdSurface *self)
{
    const EdHit hit = subject(self);
    return ed_loose_end(hit.card->element, hit.row ? hit.row->element : NULL,
                        ed_scene_spot_after(self->view->scene, hit.card));
}

/* From a link's row it adds one more beside that link. */
static void reply(EdSurface *self)
{
    EdScene *scene = ed_surface_scene(self);
    const EdHit hit = subject(self);
    const EdLooseEnd end =
        scene->kind->create_after && !hit.row
            ? ed_script_end_after(scene, hit.card)
            : ed_loose_end(hit.card->element, NULL, ed_scene_spot_after(scene, hit.card));
    ed_commands_add(self, scene->kind->follower(scene, end.from), NULL, &end);
}

static void link_to(EdSurface *self)
{
    ed_finder_open(self, end_after_chosen(self));
}

static void insert_card(EdSurface *self)
{
    EdLooseEnd end = end_after_chosen(self);
    end.inserts = TRUE;
    ed_finder_open(self, end);
}

static void paste(EdSurface *self)
{
    ed_surface_scene(self);
    ed_pasting_paste(self, self->pointer_inside
                               ? ed_surface_to_scene(self, self->pointer.x, self->pointer.y)
                               : free_spot_in_view(self));
}

static void paste_here(EdSurface *self)
{
    ed_pasting_paste(self, self->menu_place);
}

static void rename_card(EdSurface *self)
{
    const EdCard *card = subject(self).card;
    ed_writer_begin(self, card->element, card->shape == ED_SHAPE_STICKY ? FIELD_TEXT : FIELD_TITLE);
}

/* The designer's first line, else the title. On a link, where it leads, and in a routine what
 * the card runs. */
static void write_words(EdSurface *self)
{
    const EdHit hit = subject(self);
    if (hit.row) {
        if (hit.row->target)
            g_signal_emit_by_name(self, "follow", hit.row->target);
        return;
    }
    const char *steps = doc_steps_id(hit.card->element);
    DocElement *called =
        doc_document_find(self->view->scene->document,
                          steps ? steps : doc_element_get(hit.card->element, FIELD_RUNS));
    if (called && self->view->scene->kind == &ed_routine_kind) {
        g_signal_emit_by_name(self, "follow", called);
        return;
    }
    for (guint i = 0; i < hit.card->texts->len; i++) {
        const EdText *text = ed_card_text(hit.card, i);
        if (text->element && text->style != ED_TEXT_TITLE) {
            ed_writer_begin(self, text->element, text->field);
            return;
        }
    }
    if (doc_element_tag(hit.card->element) == DOC_ACTION && self->view->scene->kind->create_after)
        ed_writer_begin(self, hit.card->element, FIELD_TEXT);
    else
        rename_card(self);
}

static void add_line(EdSurface *self)
{
    ed_writer_begin(self, subject(self).card->element, FIELD_TEXT);
}

static void choose_owners(EdSurface *self)
{
    ed_surface_show(self, subject(self).card->element);
    ed_owners_open(self, subject(self).card);
}

static void add_review(EdSurface *self)
{
    ed_context_review(self->context, subject(self).card->element);
}

static void make_root(EdSurface *self)
{
    const char *id = doc_element_id(subject(self).card->element);
    doc_document_set(self->view->scene->document, self->view->scene->page, FIELD_ROOT, id);
}

static void delete_selection(EdSurface *self)
{
    g_autoptr(GPtrArray) wire = g_ptr_array_new();
    g_ptr_array_add(wire, self->picked);
    ed_edit_delete(ed_surface_scene(self),
                   self->picked ? wire : ed_context_get_selection(self->context));
}

static void select_all(EdSurface *self)
{
    GPtrArray *cards = ed_surface_scene(self)->cards;
    g_autoptr(GPtrArray) elements = g_ptr_array_sized_new(cards->len);
    for (guint i = 0; i < cards->len; i++)
        g_ptr_array_add(elements, ((EdCard *)cards->pdata[i])->element);
    ed_context_select_many(self->context, elements);
}

static void tidy(EdSurface *self)
{
    ed_writer_finish(self);
    ed_surface_arrange(self, TRUE);
}

static void zoom_in(EdSurface *self)
{
    ed_surface_zoom_at(self, self->view->zoom * ZOOM_STEP, middle(self));
}

static void zoom_out(EdSurface *self)
{
    ed_surface_zoom_at(self, self->view->zoom / ZOOM_STEP, middle(self));
}

static void zoom_reset(EdSurface *self)
{
    ed_surface_zoom_at(self, 1, middle(self));
}

static void show_menu(EdSurface *self)
{
    const EdHit hit = ed_commands_chosen(self);
    graphene_point_t at = middle(self);
    if (hit.card) {
        ed_surface_show(self, hit.card->element);
        at = ed_surface_from_scene(self, ed_card_port(hit.card, hit.row));
    }
    ed_menus_show(self, at.x, at.y);
}

/* What must hold for a command to be on offer. */
enum {
    PAGE = 1 << 0,
    CARDS = 1 << 1,
    AT_REST = 1 << 2,
    SOME = 1 << 3,
    ONE = 1 << 4,
    ONE_CARD = 1 << 5,
    LINKS = 1 << 6,
    SPEAKS = 1 << 7,
    COULD_BE_ROOT = 1 << 8,
    INFO = 1 << 9,
    SOME_CARDS = 1 << 10,
    CLIP = 1 << 11,
    THROUGH_LINK = 1 << 12,
    GOES_ON = 1 << 13,
    SCRIPTED = 1 << 14, /* One card of a written scene, or a row of one. */
    OPTION = 1 << 15,
    AFTER_MENU = 1 << 16,
    ROUTINE = 1 << 17,
    WAITS = 1 << 18,
    LINK_ROW = 1 << 19,
    SEVERAL = 1 << 20, /* Actions. */
    TAKES_REVIEWS = 1 << 21,
};

static const struct {
    const char *name;
    GCallback run;
    guint needs;
    const char *keys; /* Accelerators with spaces between, of which menus show the first. */
    const char *parameter;
} commands[] = {
    {"add", G_CALLBACK(add), PAGE, "", "s"},
    {"add-here", G_CALLBACK(add_here), PAGE, "", "s"},
    {"find", G_CALLBACK(find), PAGE, "Insert <Control>Return"},
    {"reply", G_CALLBACK(reply), GOES_ON, "Tab"},
    {"link", G_CALLBACK(link_to), ONE | LINKS, "<Control>l"},
    {"write", G_CALLBACK(write_words), ONE, "Return KP_Enter"},
    {"rename", G_CALLBACK(rename_card), ONE_CARD, "F2"},
    {"add-line", G_CALLBACK(add_line), ONE_CARD | SPEAKS, ""},
    {"add-option", G_CALLBACK(ed_script_add_option), SCRIPTED, "<Alt>Return <Alt>KP_Enter"},
    {"add-menu", G_CALLBACK(ed_script_add_menu), SCRIPTED, "<Alt>m"},
    {"go-back", G_CALLBACK(ed_script_go_back), SCRIPTED | AFTER_MENU, "<Alt>b"},
    {"once", G_CALLBACK(ed_script_toggle_once), SCRIPTED | SPEAKS, "<Alt>o"},
    {"afterwards", G_CALLBACK(ed_script_add_afterwards), SCRIPTED | SPEAKS, "<Alt>a"},
    {"lock", G_CALLBACK(ed_script_lock), SCRIPTED | OPTION, "<Alt>l"},
    {"check", G_CALLBACK(ed_script_make_check), SCRIPTED | SPEAKS, "<Alt>s"},
    {"call", G_CALLBACK(ed_script_ask_for_call), SCRIPTED | SPEAKS, "<Alt>r"},
    {"if-failed", G_CALLBACK(ed_routine_link_failed), ROUTINE | SPEAKS, "<Alt>f"},
    {"meanwhile", G_CALLBACK(ed_routine_link_meanwhile), ROUTINE | WAITS, "<Alt>m"},
    {"only-if", G_CALLBACK(ed_routine_choose_condition), ROUTINE | LINK_ROW, "<Alt>i"},
    {"tries", G_CALLBACK(ed_routine_ask_tries), ROUTINE | ONE_CARD | SPEAKS, "<Alt>t"},
    {"time-out", G_CALLBACK(ed_routine_ask_time_out), ROUTINE | ONE_CARD | WAITS, "<Alt>g"},
    {"cooldown", G_CALLBACK(ed_routine_ask_cooldown), ROUTINE | ONE_CARD | SPEAKS, "<Alt>n"},
    {"drop", G_CALLBACK(ed_routine_drop_everything), ROUTINE | CARDS, "<Alt>d"},
    {"in-order", G_CALLBACK(ed_routine_do_in_order), ROUTINE | SEVERAL, "<Alt>o"},
    {"in-turn", G_CALLBACK(ed_routine_try_in_turn), ROUTINE | SEVERAL, "<Alt>w"},
    {"extract", G_CALLBACK(ed_routine_extract), ROUTINE | SOME_CARDS, "<Control>g"},
    {"owners", G_CALLBACK(choose_owners), ONE_CARD | INFO, "<Control>k"},
    {"review", G_CALLBACK(add_review), TAKES_REVIEWS, "<Control>m"},
    {"make-root", G_CALLBACK(make_root), ONE_CARD | COULD_BE_ROOT, ""},
    {"delete", G_CALLBACK(delete_selection), SOME, "Delete KP_Delete BackSpace"},
    {"insert", G_CALLBACK(insert_card), THROUGH_LINK, "<Control>i"},
    {"cut", G_CALLBACK(ed_pasting_cut), SOME_CARDS, "<Control>x"},
    {"copy", G_CALLBACK(ed_pasting_copy), SOME_CARDS, "<Control>c"},
    {"duplicate", G_CALLBACK(ed_pasting_duplicate), SOME_CARDS, "<Control>d"},
    {"paste", G_CALLBACK(paste), PAGE | CLIP, "<Control>v"},
    {"paste-here", G_CALLBACK(paste_here), PAGE | CLIP, "<Control>v"}, /* Only shown. */
    {"export", G_CALLBACK(ed_exporting_ask), CARDS, "", "s"},
    {"select-all", G_CALLBACK(select_all), CARDS, "<Control>a"},
    {"tidy", G_CALLBACK(tidy), CARDS | AT_REST, ""},
    {"fit", G_CALLBACK(ed_surface_fit), CARDS, "Home"},
    {"zoom-in", G_CALLBACK(zoom_in), PAGE, "<Control>plus <Shift><Control>plus <Control>equal"},
    {"zoom-out", G_CALLBACK(zoom_out), PAGE, "<Control>minus"},
    {"zoom-reset", G_CALLBACK(zoom_reset), PAGE, "<Control>0"},
    {"menu", G_CALLBACK(show_menu), PAGE, "Menu <Shift>F10"},
};

static guint circumstances_in_script(const EdScene *scene, EdHit hit)
{
    const DocElement *node = hit.card->element;
    const gboolean is_option =
        hit.row ? hit.row->look == ED_ROW_OPTION || hit.row->look == ED_ROW_LOCKED
                : doc_option_link(node) != NULL;
    const DocElement *menu = doc_menu_before(scene->document, node);
    gboolean goes_back = FALSE;
    for (guint i = 0; i < hit.card->rows->len; i++)
        goes_back |= ed_card_row(hit.card, i)->target == menu;
    return SCRIPTED | (is_option ? OPTION : 0) | (menu && !goes_back ? AFTER_MENU : 0);
}

static guint circumstances_in_routine(EdSurface *self, EdHit hit)
{
    const GPtrArray *selection = ed_context_get_selection(self->context);
    guint actions = 0;
    for (guint i = 0; i < selection->len; i++)
        actions += doc_element_tag(selection->pdata[i]) == DOC_ACTION &&
                   doc_element_parent(selection->pdata[i]) == self->view->scene->page;
    return ROUTINE | (actions > 1 ? SEVERAL : 0) | (hit.row && !hit.row->fixed ? LINK_ROW : 0) |
           (hit.card && doc_card_waits(hit.card->element) ? WAITS : 0);
}

static guint circumstances(EdSurface *self)
{
    EdScene *scene = ed_surface_scene(self);
    if (!scene)
        return 0;
    guint now = PAGE | (scene->cards->len ? CARDS : 0) | (self->arranging ? 0 : AT_REST);
    if (ed_scene_card(scene, ed_context_get_selected(self->context)))
        now |= SOME;
    if (ed_pasting_is_possible(self))
        now |= CLIP;
    GPtrArray *selection = ed_context_get_selection(self->context);
    for (guint i = 0; i < selection->len && !self->picked && !(now & SOME_CARDS); i++)
        now |= g_hash_table_contains(scene->by_element, selection->pdata[i]) ? SOME_CARDS : 0;
    const EdHit hit = ed_commands_chosen(self);
    if (scene->kind == &ed_routine_kind)
        now |= circumstances_in_routine(self, hit);
    if (!hit.card)
        return now;
    const DocTag tag = doc_element_tag(hit.card->element);
    now |= ONE | (hit.row ? 0 : ONE_CARD) | (hit.card->can_link || hit.row ? LINKS : 0);
    const EdWire *wire = ed_wires_find(scene->wires, self->picked);
    if (hit.row && hit.row->fixed)
        now &= ~(guint)(LINKS | SOME);
    else if (hit.row && hit.row->target &&
             !(wire && (wire->sort == ED_WIRE_ANSWER || wire->sort == ED_WIRE_HANDLE)))
        now |= THROUGH_LINK;
    if (hit.card->can_link)
        now |= GOES_ON;
    if (tag == DOC_INFO)
        now |= INFO;
    if (doc_tags_have(doc_shape(tag)->children, DOC_SAY))
        now |= SPEAKS;
    if (doc_tags_have(doc_shape(tag)->children, DOC_REVIEW))
        now |= TAKES_REVIEWS;
    if (ed_edit_could_be_root(scene, hit.card->element) && !hit.card->flag)
        now |= COULD_BE_ROOT;
    if (scene->kind->create_after && hit.card->shape == ED_SHAPE_NODE)
        now |= circumstances_in_script(scene, hit);
    return now;
}

void ed_commands_update(EdSurface *self)
{
    const guint now = circumstances(self);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        ed_enable(self->actions, commands[i].name, !(commands[i].needs & ~now));
}

static gboolean is_on_offer(EdSurface *self, guint index)
{
    return g_action_group_get_action_enabled(ed_surface_actions(self), commands[index].name);
}

void ed_commands_run(EdSurface *self, const char *name)
{
    g_action_group_activate_action(ed_surface_actions(self), name, NULL);
}

gboolean ed_commands_press(EdSurface *self, guint key, GdkModifierType keys)
{
    g_autofree char *name = gtk_accelerator_name(key, keys);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (doc_is_one_of(name, ed_keys_here(commands[i].keys)) && is_on_offer(self, i)) {
            ed_commands_run(self, commands[i].name);
            return TRUE;
        }
    }
    return FALSE;
}

const char *ed_commands_in_writer(EdSurface *self, guint key, GdkModifierType keys)
{
    g_autofree char *name = gtk_accelerator_name(key, keys);
    for (guint i = 0; self->view->scene->kind->create_after && i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].needs & SCRIPTED && doc_is_one_of(name, ed_keys_here(commands[i].keys)))
            return commands[i].name;
    }
    return NULL;
}

static guint index_of(const char *name)
{
    guint i = 0;
    while (!g_str_equal(commands[i].name, name))
        i++;
    return i;
}

void ed_commands_list(EdSurface *self, GMenu *menu, const char *label, const char *name)
{
    g_autofree char *action = g_strconcat("canvas.", name, NULL);
    g_auto(GStrv) keys = g_strsplit(commands[index_of(name)].keys, " ", 2);
    ed_add_menu_item(menu, label, action, keys[0]);
}

void ed_commands_offer(EdSurface *self, GMenu *menu, const char *label, const char *name)
{
    if (is_on_offer(self, index_of(name)))
        ed_commands_list(self, menu, label, name);
}

void ed_commands_init(EdSurface *self)
{
    self->actions = g_simple_action_group_new();
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        const EdCommand one[] = {{commands[i].name, commands[i].run, commands[i].parameter}, {0}};
        ed_add_commands(self->actions, one, self);
    }
    self->menu = gtk_popover_menu_new_from_model(NULL);
    gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
    gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
}

GActionGroup *ed_surface_actions(EdSurface *self)
{
    return G_ACTION_GROUP(self->actions);
}
