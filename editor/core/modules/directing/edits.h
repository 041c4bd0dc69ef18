/* Giving a director scenes, an arc and plots. Each edit is one undo step. */
#pragma once

#include "core/document/document.h"

/* NULL if the story has none. */
DocElement *ed_director_of(DocDocument *document);
/* It offers every scene that nothing else starts. */
void ed_furnish_director(DocDocument *document, DocElement *director, DocElement *page);

/* The beat by which the scene comes in its turn outside plots, or NULL. */
DocElement *ed_lone_offer(DocDocument *document, const DocElement *scene);
/* `holder` is the director or a step of a plot, which takes over a lone offer. These return the
 * beat. */
DocElement *ed_offer_scene(DocDocument *document, DocElement *holder, const DocElement *scene);
/* The scene has the cast of those beside it, and the roles of its plot. */
DocElement *ed_offer_new_scene(DocDocument *document, DocElement *holder, const char *title);
/* The beats that name the scene, in plots too. */
GPtrArray *ed_offers_of(DocDocument *document, const DocElement *scene);

/* One that climbs to a late peak and falls. With no variable, it gets a new one for tension. */
DocElement *ed_add_arc(DocDocument *document, DocElement *director, const DocElement *variable);
/* Of EdPoint: two at least. */
GArray *ed_arc_points(const DocElement *arc);
void ed_arc_draw(DocDocument *document, DocElement *arc, const GArray *points,
                 const char *merge_key);

/* It has one step. */
DocElement *ed_add_plot(DocDocument *document, DocElement *director, const char *title);
DocElement *ed_add_step(DocDocument *document, DocElement *plot, const char *title);
/* The names of all plots' roles, each once. Free the array only. */
GPtrArray *ed_plot_role_names(DocDocument *document);
