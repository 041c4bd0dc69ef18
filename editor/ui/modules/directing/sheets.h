/* The sheets of the director and its plots, and what they add to those of scenes and cards. */
#pragma once

#include "ui/modules/module.h"

gboolean ed_story_is_directed(DocDocument *document, const DocElement *unused);
gboolean ed_may_be_high_point(DocDocument *document, const DocElement *card);
gboolean ed_beat_may_repeat(DocDocument *document, const DocElement *beat);
gboolean ed_beat_has_details(DocDocument *document, const DocElement *beat);

/* The scenes of the director or of a step. */
void ed_show_beats(EdForm *form, DocElement *holder);
/* How the director offers the scene. */
void ed_show_offers(EdForm *form, DocElement *scene);
void ed_show_arc(EdForm *form, DocElement *director);
void ed_show_plots(EdForm *form, DocElement *director);
void ed_show_plot_roles(EdForm *form, DocElement *plot);
void ed_show_steps(EdForm *form, DocElement *plot);

/* A quiet button that deletes the element. */
void ed_show_remover(EdForm *form, DocElement *element, const char *words);
