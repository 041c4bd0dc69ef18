#include "config.h"

#include "ui/canvas/scene/scene.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/document/reading.h"
#include "core/modules/module.h"

/* More newcomers than this at once are laid out together. */
#define FEW_CARDS 3
/* More cards than this with no position are left to Graphviz. */
#define MOST_PLACED_AGAIN 60
/* Floats are exact to the pixel well beyond this. */
#define FARTHEST 4e6
/* Between a card and one that has given way to it. A tab has room in that. */
#define CLEARANCE 18.0F

static void on_edited(DocDocument *document, DocElement *element, DocEdit edit, EdScene *scene)
{
    EdCard *card = ed_scene_card(scene, element);
    if (card)
        card->edited = TRUE;
    scene->stale = TRUE;
}

static void set_kind(EdScene *scene, const EdSceneKind *kind)
{
    const EdModuleCard *sort =
        doc_element_tag(scene->page) == DOC_ROUTINE ? ed_module_card() : NULL;
    scene->kind = kind;
    g_array_set_size(scene->templates, 0);
    g_array_append_vals(scene->templates, kind->templates, kind->template_count);
    if (sort)
        g_array_append_vals(scene->templates,
                            &(EdTemplate){"aim", sort->name, sort->purpose, "title", TRUE}, 1);
}

EdScene *ed_scene_new(const EdSceneKind *kind, DocDocument *document, DocElement *page,
                      PangoContext *pango)
{
    EdScene *scene = g_new0(EdScene, 1);
    scene->document = g_object_ref(document);
    scene->page = doc_element_ref(page);
    scene->pango = pango ? g_object_ref(pango) : NULL;
    scene->cards = g_ptr_array_new();
    scene->by_element = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ed_card_free);
    scene->positions = g_hash_table_new(NULL, NULL);
    scene->wires = ed_wires_new();
    scene->templates = g_array_new(FALSE, FALSE, sizeof(EdTemplate));
    set_kind(scene, kind);
    scene->stale = TRUE;
    g_signal_connect(document, "edited", G_CALLBACK(on_edited), scene);
    ed_scene_sync(scene);
    return scene;
}

void ed_scene_free(EdScene *scene)
{
    g_signal_handlers_disconnect_by_data(scene->document, scene);
    g_ptr_array_unref(scene->cards);
    g_hash_table_unref(scene->by_element);
    g_hash_table_unref(scene->positions);
    ed_wires_free(scene->wires);
    g_array_unref(scene->templates);
    g_datalist_clear(&scene->notes);
    doc_speakers_free(scene->speakers);
    g_clear_object(&scene->pango);
    doc_element_unref(scene->page);
    g_object_unref(scene->document);
    g_free(scene);
}

EdCard *ed_scene_card(const EdScene *scene, const DocElement *element)
{
    const EdWire *wire = ed_wires_find(scene->wires, element);
    for (element = wire ? wire->from : element; element; element = doc_element_parent(element)) {
        EdCard *card = g_hash_table_lookup(scene->by_element, element);
        if (card)
            return card;
    }
    return NULL;
}

const EdTemplate *ed_scene_template(const EdScene *scene, const char *id)
{
    for (guint i = 0; i < scene->templates->len; i++) {
        const EdTemplate *template = &g_array_index(scene->templates, EdTemplate, i);
        if (g_str_equal(template->id, id))
            return template;
    }
    return NULL;
}

static void describe_decoration(EdCard *card)
{
    const gboolean is_frame = card->shape == ED_SHAPE_FRAME;
    const char *field = is_frame ? FIELD_TITLE : FIELD_TEXT;
    const char *words = doc_element_get(card->element, field);
    EdTextStyle style = is_frame ? ED_TEXT_TITLE : ED_TEXT_NOTE;
    if (!words || !*words) {
        words = is_frame ? _("Double-click to name this frame") : _("Double-click to write a note");
        style = ED_TEXT_HINT;
    }
    card->tone = is_frame ? ED_TONE_GREY : ED_TONE_YELLOW;
    ed_card_add_text(card, style, g_strdup(words), card->element, field);
}

static float read_length(const DocElement *element, const char *field)
{
    const double value = doc_element_number(element, field);
    return isfinite(value) ? (float)CLAMP(value, -FARTHEST, FARTHEST) : 0;
}

static void measure(EdScene *scene, EdCard *card, gboolean exactly)
{
    if (card->shape != ED_SHAPE_NODE) {
        const float width = read_length(card->element, FIELD_WIDTH);
        const float height = read_length(card->element, FIELD_HEIGHT);
        card->box.size = GRAPHENE_SIZE_INIT(width > 0 ? MAX(width, 80) : 200, MAX(height, 48));
    }
    ed_card_measure(card, exactly ? scene->pango : NULL);
    scene->geometry++;
}

static void connect_rows(EdScene *scene, EdCard *card)
{
    for (guint i = 0; i < card->rows->len; i++) {
        EdRow *row = ed_card_row(card, i);
        row->to = row->stub ? NULL : g_hash_table_lookup(scene->by_element, row->target);
    }
}

static void describe(EdScene *scene, EdCard *card, gboolean exactly)
{
    g_autoptr(EdCard) draft = ed_card_new(card->element);
    if (card->shape == ED_SHAPE_NODE)
        scene->kind->describe(scene, draft);
    else
        describe_decoration(draft);
    if (ed_card_adopt(card, draft) || card->edited)
        measure(scene, card, exactly);
    card->edited = FALSE;
    card->described = scene->revision;
}

static void fit_stubs(EdScene *scene, EdCard *card)
{
    graphene_rect_t wanted = ed_card_room(card);
    wanted.origin.x = ed_right(&card->box);
    wanted.size.width += ED_GAP_X / 2 - card->box.size.width;
    gboolean cramped = FALSE;
    for (guint i = 0; i < scene->cards->len && !cramped; i++) {
        const EdCard *other = scene->cards->pdata[i];
        cramped =
            other->shape != ED_SHAPE_FRAME && !other->hovering && ed_overlap(&other->box, &wanted);
    }
    if (cramped != card->cramped) {
        card->cramped = cramped;
        g_clear_pointer(&card->drawn, gsk_render_node_unref);
        scene->geometry++;
    }
    card->fitted = scene->geometry;
}

void ed_scene_refresh(EdScene *scene, EdCard *card)
{
    if (card->described != scene->revision) {
        describe(scene, card, TRUE);
        connect_rows(scene, card);
    }
    if (!card->measured && scene->pango)
        measure(scene, card, TRUE);
    if (card->has_stubs && card->fitted != scene->geometry)
        fit_stubs(scene, card);
}

void ed_scene_forget_drawings(EdScene *scene)
{
    for (guint i = 0; i < scene->cards->len; i++)
        g_clear_pointer(&((EdCard *)scene->cards->pdata[i])->drawn, gsk_render_node_unref);
}

/* Notes the positions, and returns the frames and then the notes. */
static GPtrArray *read_layout(EdScene *scene)
{
    g_hash_table_remove_all(scene->positions);
    GPtrArray *elements = g_ptr_array_new();
    /* The story may have one in each of its files. */
    DOC_FOR_CHILDREN (layout, scene->page, DOC_TAGS(DOC_LAYOUT)) {
        DOC_FOR_CHILDREN (at, layout, DOC_TAGS(DOC_AT)) {
            DocElement *element = doc_referred(scene->document, at, FIELD_REF);
            if (element)
                g_hash_table_insert(scene->positions, element, at);
        }
        g_ptr_array_extend_and_steal(elements, doc_element_children(layout, DOC_TAGS(DOC_FRAME)));
    }
    DOC_FOR_CHILDREN (layout, scene->page, DOC_TAGS(DOC_LAYOUT))
        g_ptr_array_extend_and_steal(elements, doc_element_children(layout, DOC_TAGS(DOC_STICKY)));
    return elements;
}

static gboolean is_unlisted(gpointer element, gpointer card, gpointer scene)
{
    return ((EdCard *)card)->listed != ((EdScene *)scene)->revision;
}

void ed_scene_move(EdScene *scene, EdCard *card, graphene_point_t to)
{
    card->box.origin = GRAPHENE_POINT_INIT(roundf(to.x), roundf(to.y));
    scene->geometry++;
}

void ed_scene_resize(EdScene *scene, EdCard *card, graphene_size_t size)
{
    card->box.size = GRAPHENE_SIZE_INIT(MAX(roundf(size.width), 120), MAX(roundf(size.height), 48));
    ed_card_measure(card, scene->pango);
    scene->geometry++;
}

static gboolean is_placed(const EdCard *card)
{
    return card->at || card->has_home;
}

static int compare_tops(gconstpointer a, gconstpointer b)
{
    return ED_ORDER((*(EdCard *const *)a)->box.origin.y, (*(EdCard *const *)b)->box.origin.y);
}

/* Stubs shrink where there is no room for them, but never to nothing. */
static float least_right(const EdCard *card)
{
    EdCard cramped = *card;
    cramped.cramped = TRUE;
    const graphene_rect_t extent = ed_card_extent(&cramped);
    return ed_right(&extent);
}

/* The cards of a column keep their order. The document hears of it with the next move. */
static void make_room(EdScene *scene)
{
    g_autoptr(GPtrArray) cards = g_ptr_array_new();
    for (guint i = 0; i < scene->cards->len; i++) {
        EdCard *card = scene->cards->pdata[i];
        if (card->shape != ED_SHAPE_FRAME && is_placed(card))
            g_ptr_array_add(cards, card);
    }
    g_ptr_array_sort(cards, compare_tops);
    for (guint i = 1; i < cards->len; i++) {
        graphene_rect_t *box = &((EdCard *)cards->pdata[i])->box;
        const float right = least_right(cards->pdata[i]);
        for (guint j = 0; j < i; j++) {
            const graphene_rect_t *above = &((EdCard *)cards->pdata[j])->box;
            if (box->origin.y < ed_bottom(above) + 4 && above->origin.x < right &&
                box->origin.x < least_right(cards->pdata[j]))
                box->origin.y = ceilf(ed_bottom(above) + CLEARANCE);
        }
    }
}

void ed_scene_restore(EdScene *scene)
{
    for (guint i = 0; i < scene->cards->len; i++) {
        EdCard *card = scene->cards->pdata[i];
        graphene_point_t to = card->home;
        if (card->at)
            to =
                GRAPHENE_POINT_INIT(read_length(card->at, FIELD_X), read_length(card->at, FIELD_Y));
        ed_scene_move(scene, card, to);
        if (card->shape != ED_SHAPE_NODE)
            measure(scene, card, card->measured);
    }
    if (scene->kind->makes_room && scene->cards->len <= ED_SMALL_PAGE)
        make_room(scene);
}

static void settle(EdScene *scene, EdCard *card, graphene_point_t home)
{
    ed_scene_move(scene, card, home);
    card->home = card->box.origin;
    card->has_home = TRUE;
}

EdHit ed_scene_way_in(const EdScene *scene, const EdCard *target)
{
    for (guint i = 0; i < scene->cards->len; i++) {
        EdCard *card = scene->cards->pdata[i];
        for (guint r = 0; is_placed(card) && r < card->rows->len; r++) {
            if (ed_card_row(card, r)->to == target)
                return (EdHit){ED_PART_ROW, card, ed_card_row(card, r)};
        }
    }
    return (EdHit){0};
}

/* The first card with a place that it leads to, or NULL. */
static const EdCard *placed_follower(const EdCard *card)
{
    for (guint i = 0; i < card->rows->len; i++) {
        const EdCard *to = ed_card_row(card, i)->to;
        if (to && is_placed(to))
            return to;
    }
    return NULL;
}

static graphene_point_t spot_for(const EdScene *scene, const EdCard *card, graphene_rect_t box)
{
    const EdCard *parent = ed_scene_way_in(scene, card).card;
    const EdCard *follower = card->flag ? placed_follower(card) : NULL;
    if (parent)
        box.origin = ed_scene_spot_after(scene, parent);
    else if (follower)
        box.origin = GRAPHENE_POINT_INIT(follower->box.origin.x - box.size.width - ED_GAP_X,
                                         follower->box.origin.y);
    return ed_scene_free_spot(scene, box);
}

void ed_scene_place_again(EdScene *scene)
{
    g_autoptr(GPtrArray) order = doc_reading_cards(scene->document, scene->page);
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    for (guint i = 0; i < order->len; i++) {
        EdCard *card = ed_scene_card(scene, order->pdata[i]);
        if (card && !card->at)
            g_ptr_array_add(loose, card);
    }
    scene->wants_arranging =
        loose->len > MOST_PLACED_AGAIN || (loose->len > 1 && loose->len == order->len);
    for (guint i = 0; i < loose->len && !scene->wants_arranging; i++)
        ((EdCard *)loose->pdata[i])->has_home = FALSE;
    for (guint i = 0; i < loose->len && !scene->wants_arranging; i++) {
        const graphene_rect_t bounds = ed_scene_bounds(scene);
        graphene_rect_t box = ed_card_room(loose->pdata[i]);
        box.origin = GRAPHENE_POINT_INIT(bounds.origin.x, ed_bottom(&bounds) + 2 * ED_GAP_Y);
        settle(scene, loose->pdata[i], spot_for(scene, loose->pdata[i], box));
    }
}

/* Finds room for the cards that have no place yet, and moves no other. */
static void place_newcomers(EdScene *scene)
{
    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    float tallest = 0;
    for (guint i = 0; i < scene->cards->len; i++) {
        EdCard *card = scene->cards->pdata[i];
        if (!is_placed(card)) {
            g_ptr_array_add(newcomers, card);
            tallest = MAX(tallest, card->box.size.height);
        }
    }
    if (newcomers->len == 0)
        return;
    const graphene_rect_t bounds = ed_scene_bounds(scene);
    const gboolean together =
        newcomers->len > (newcomers->len == scene->cards->len ? 1 : FEW_CARDS);
    const guint columns = (guint)ceil(sqrt(newcomers->len));
    for (guint i = 0; i < newcomers->len; i++) {
        EdCard *card = newcomers->pdata[i];
        graphene_rect_t box = ed_card_room(card);
        box.origin = GRAPHENE_POINT_INIT(bounds.origin.x, ed_bottom(&bounds) + 2 * ED_GAP_Y);
        if (together) {
            const guint line = i / columns;
            box.origin.x += (float)(i % columns) * (ED_CARD_WIDTH + 2 * ED_GAP_X);
            box.origin.y += (float)line * (tallest + ED_GAP_Y);
        } else {
            box.origin = spot_for(scene, card, box);
        }
        settle(scene, card, box.origin);
    }
    /* Arranging moves every card without a position, so it is only for a page not yet seen. */
    scene->wants_arranging = together && scene->revision == 1;
}

gboolean ed_scene_sync(EdScene *scene)
{
    if (!scene->stale)
        return FALSE;
    scene->stale = FALSE;
    scene->revision++;
    scene->geometry++;
    g_clear_pointer(&scene->speakers, doc_speakers_free);
    scene->speakers = doc_speakers_new(scene->document);

    const EdSceneKind *kind = scene->kind->kind_now ? scene->kind->kind_now(scene->page) : NULL;
    if (kind && kind != scene->kind)
        set_kind(scene, kind);
    g_autoptr(GPtrArray) elements = read_layout(scene);
    scene->kind->list(scene, elements);
    const gboolean small = elements->len <= ED_SMALL_PAGE;
    g_ptr_array_set_size(scene->cards, 0);
    for (guint i = 0; i < elements->len; i++) {
        DocElement *element = elements->pdata[i];
        EdCard *card = g_hash_table_lookup(scene->by_element, element);
        if (!card) {
            card = ed_card_new(element);
            card->edited = TRUE;
            g_hash_table_insert(scene->by_element, element, card);
        }
        card->listed = scene->revision;
        card->at =
            card->shape == ED_SHAPE_NODE ? g_hash_table_lookup(scene->positions, element) : element;
        if (card->edited || small || scene->kind->is_loose)
            describe(scene, card, small);
        g_ptr_array_add(scene->cards, card);
    }
    g_hash_table_foreach_remove(scene->by_element, is_unlisted, scene);
    for (guint i = 0; i < scene->cards->len; i++)
        connect_rows(scene, scene->cards->pdata[i]);
    ed_scene_restore(scene);
    place_newcomers(scene);
    return TRUE;
}

graphene_rect_t ed_scene_bounds(const EdScene *scene)
{
    graphene_rect_t bounds = {0};
    gboolean any = FALSE;
    for (guint i = 0; i < scene->cards->len; i++) {
        if (!is_placed(scene->cards->pdata[i]))
            continue;
        const graphene_rect_t extent = ed_card_extent(scene->cards->pdata[i]);
        graphene_rect_union(any ? &bounds : &extent, &extent, &bounds);
        any = TRUE;
    }
    return bounds;
}

static graphene_point_t spot_below(const EdScene *scene, graphene_rect_t box, float least_height)
{
    for (gboolean moved = TRUE; moved;) {
        moved = FALSE;
        for (guint i = 0; i < scene->cards->len; i++) {
            const EdCard *card = scene->cards->pdata[i];
            graphene_rect_t taken = ed_card_room(card);
            taken.size.height = MAX(taken.size.height, least_height);
            taken = ed_grown(taken, ED_GAP_Y - 1);
            if (card->shape != ED_SHAPE_FRAME && is_placed(card) && ed_overlap(&taken, &box)) {
                box.origin.y = ed_bottom(&taken) + 1;
                moved = TRUE;
            }
        }
    }
    return box.origin;
}

graphene_point_t ed_scene_free_spot(const EdScene *scene, graphene_rect_t box)
{
    return spot_below(scene, box, 0);
}

graphene_point_t ed_scene_spot_after(const EdScene *scene, const EdCard *card)
{
    /* A bare line soon gets an effect and a reply, and must not grow over the next one. */
    const float height = card->last_exit ? 150 : 110;
    const graphene_rect_t extent = ed_card_room(card);
    graphene_rect_t box = {{ed_right(&extent) + ED_GAP_X, extent.origin.y},
                           {ED_CARD_WIDTH, height}};
    const EdCard *sibling = scene->kind->makes_room ? placed_follower(card) : NULL;
    if (sibling && ABS(sibling->box.origin.x - box.origin.x) < ED_GAP_X / 2)
        box.origin.x = sibling->box.origin.x;
    return spot_below(scene, box, height);
}

EdCard *ed_scene_first_card(const EdScene *scene)
{
    for (guint i = 0; i < scene->cards->len; i++) {
        EdCard *card = scene->cards->pdata[i];
        if (card->shape == ED_SHAPE_NODE || i + 1 == scene->cards->len)
            return card;
    }
    return NULL;
}
