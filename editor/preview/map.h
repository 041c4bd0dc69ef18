/* The cast seen from above, with north up. It has no widget: the Stage tab draws and drags it. */
#pragma once

#include <gtk/gtk.h>

#include "preview/run.h"

typedef struct {
    TroupeCharacter who;
    char *name;
    guint hue, interaction;
    gboolean is_prop;
    double x, y;         /* In the world. */
    graphene_point_t at; /* On the map. Those on one spot stand around it. */
} EdFigure;

typedef struct {
    GArray *figures;
    double centre_x, centre_y, scale; /* Pixels for each unit of the world. */
    int width, height;
    gboolean is_steered; /* She has zoomed or panned, so the view is hers to keep. */
} EdMap;

void ed_map_read(EdMap *map, DocDocument *document, TroupeWorld *world);
/* Fits everyone into this size. It keeps its view for as long as that still suits. */
void ed_map_arrange(EdMap *map, int width, int height);
/* Magnifies about a point of the map. */
void ed_map_zoom(EdMap *map, double factor, double x, double y);
void ed_map_pan(EdMap *map, double right, double down);
void ed_map_draw(const EdMap *map, GtkWidget *widget, cairo_t *cr, TroupeCharacter selected);
/* Either may be NULL. They last until the next ed_map_read. */
EdFigure *ed_map_figure_at(const EdMap *map, double x, double y);
EdFigure *ed_map_figure_of(const EdMap *map, TroupeCharacter who);
/* The distance between grid lines, a round number of the world's units. */
double ed_map_grid(const EdMap *map);
void ed_map_clear(EdMap *map);
