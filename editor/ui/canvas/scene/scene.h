/* The cards of one page, kept in step with the document. */
#pragma once

#include "core/document/document.h"
#include "ui/canvas/scene/card.h"
#include "ui/canvas/scene/wire.h"

/* Up to this many cards, all are kept exact, not only those in view. */
#define ED_SMALL_PAGE 200
#define ED_GAP_X 90.0F /* Between cards that are placed for the designer. */
#define ED_GAP_Y 30.0F

typedef struct EdScene EdScene;

/* Something that the designer can add. Its texts are not yet translated. */
typedef struct {
    const char *id, *name, *purpose;
    const char *field;  /* Where the designer's first words go; see ed_edit_write. */
    gboolean is_target; /* A link may lead to it. */
} EdTemplate;

/* One thing that a new wire could mean, said of the card that it leads to. */
typedef struct {
    EdWireSort sort;
    const char *words; /* With a %s for the card that it comes from. */
} EdMeaning;

/* What the cards of a scene are, and what adding and linking mean there. A `link` is a row's
 * element, or NULL for a new one of the usual sort. */
typedef struct EdSceneKind {
    DocTags holds;
    /* Many cards have no wires, and the rows of one are written in others. */
    gboolean is_loose;
    /* A card that another would cover gives way downwards. */
    gboolean makes_room;
    /* For a page that an edit elsewhere can turn into another kind. May be NULL. */
    const struct EdSceneKind *(*kind_now)(const DocElement *page);
    /* Adds the elements that are cards, those where things begin first. */
    void (*list)(EdScene *scene, GPtrArray *elements);
    void (*describe)(EdScene *scene, EdCard *card);
    /* Adds what `from` might link to, on any page; or, for NULL, what might be brought here. */
    void (*offer)(EdScene *scene, DocElement *from, GPtrArray *elements);
    /* Adds EdMeanings if the designer must say which she means. May be NULL. */
    void (*meanings)(const DocElement *from, const DocElement *to, GArray *meanings);
    /* Why there can be no such link, or NULL if there can. */
    char *(*refusal)(EdScene *scene, DocElement *from, DocElement *link, DocElement *to);
    /* Points a row's `link` at `to`, or makes a new one for NULL. Returns what the designer should
     * be told of other changes that this took, or NULL. */
    char *(*link)(EdScene *scene, DocElement *from, DocElement *link, DocElement *to);
    void (*unlink)(EdScene *scene, const EdWire *wire);
    DocElement *(*create)(EdScene *scene, const EdTemplate *template);
    /* In place of `create`, for a kind whose templates may be several cards. `from`, which may be
     * NULL, is linked to them. Returns the element that the first words go to. */
    DocElement *(*create_after)(EdScene *scene, const EdTemplate *template, DocElement *from);
    /* What Tab adds. With no `from`, what a new card most likely is, or NULL. */
    const EdTemplate *(*follower)(EdScene *scene, const DocElement *from);
    const EdTemplate *templates;
    guint template_count;
} EdSceneKind;

struct EdScene {
    const EdSceneKind *kind;
    DocDocument *document;
    DocElement *page;    /* It holds the layout. */
    PangoContext *pango; /* NULL to estimate sizes. */
    GPtrArray *cards;    /* From the bottom of the stack to the top. */
    GHashTable *by_element;
    GHashTable *positions; /* Element → its `at`. */
    EdWires *wires;
    GArray *templates;     /* The kind's, and any that it finds in the story. */
    GData *notes;          /* The kind's own. */
    DocSpeakers *speakers; /* As of the latest sync. */
    guint revision;        /* Counts the syncs that found a change. */
    guint geometry;        /* Counts the times that a card has moved or changed size. */
    gboolean stale;
    gboolean is_scripted;     /* It has been edited as a script since it was last on the canvas. */
    gboolean wants_arranging; /* The cards with no position stand in a makeshift grid. */
};

EdScene *ed_scene_new(const EdSceneKind *kind, DocDocument *document, DocElement *page,
                      PangoContext *pango);
void ed_scene_free(EdScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdScene, ed_scene_free)

/* Catches up with the document, and returns whether there was need. Cards and rows from before
 * may then be gone. On a large page only edited cards get new words; see ed_scene_refresh. */
gboolean ed_scene_sync(EdScene *scene);
/* Makes the words and size of a card exact, as they must be before it is seen. */
void ed_scene_refresh(EdScene *scene, EdCard *card);
/* For when the colours change. */
void ed_scene_forget_drawings(EdScene *scene);
/* Moves a card in the scene alone. */
void ed_scene_move(EdScene *scene, EdCard *card, graphene_point_t to);
/* The same for the size of a frame or a note. */
void ed_scene_resize(EdScene *scene, EdCard *card, graphene_size_t size);
/* Puts every card back where the document has it. */
void ed_scene_restore(EdScene *scene);
/* Places the cards that have no position anew, in reading order, or else wants them arranged. */
void ed_scene_place_again(EdScene *scene);

/* The card that the element is, or is part of; or NULL. */
EdCard *ed_scene_card(const EdScene *scene, const DocElement *element);
/* NULL if there is none with this id. It holds until the next sync. */
const EdTemplate *ed_scene_template(const EdScene *scene, const char *id);
/* Where things begin; NULL only if there are no cards. */
EdCard *ed_scene_first_card(const EdScene *scene);
graphene_rect_t ed_scene_bounds(const EdScene *scene);
/* Where a box fits: there, or as little below as may be. */
graphene_point_t ed_scene_free_spot(const EdScene *scene, graphene_rect_t box);
/* Where a card that follows `card` should go. */
graphene_point_t ed_scene_spot_after(const EdScene *scene, const EdCard *card);

typedef enum {
    ED_PART_NONE,
    ED_PART_BODY,
    ED_PART_ROW,
    ED_PART_PORT, /* With no row, the one for a new link. */
    ED_PART_EXIT, /* At the card's foot. */
    ED_PART_WIRE,
    ED_PART_STUB,
    ED_PART_BADGE,
    ED_PART_CORNER, /* It resizes a frame or a note. */
} EdPart;

typedef struct {
    EdPart part;
    EdCard *card;
    EdRow *row;
    EdText *text;
    EdWay way; /* Of an exit. */
} EdHit;

/* What lies at a point. Thin things count within `slack` of it. */
EdHit ed_scene_hit(EdScene *scene, graphene_point_t point, float slack);
/* Of the wires that pass under the card, the nearest to the point. */
EdHit ed_scene_wire_under(EdScene *scene, const EdCard *card, graphene_point_t point);
/* What lies at a point from afar, where only whole cards can be told apart. */
EdHit ed_scene_hit_card(const EdScene *scene, graphene_point_t point);
/* The first row that leads to the card, if any does. */
EdHit ed_scene_way_in(const EdScene *scene, const EdCard *target);
/* The row's or else the card's. */
DocElement *ed_hit_element(const EdHit *hit);
