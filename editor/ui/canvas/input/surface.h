/* The widget that shows the context's page, and on which the designer draws.
 *
 * Signals:
 *   "view-changed" (): soon after the view has moved or the scene has changed.
 *   "follow" (DocElement *target): she has opened a stub.
 */
#pragma once

#include "ui/canvas/scene/scene.h"
#include "ui/context/context.h"

#define ED_TYPE_SURFACE (ed_surface_get_type())
G_DECLARE_FINAL_TYPE(EdSurface, ed_surface, ED, SURFACE, GtkWidget)

/* The minimap, which lies over the bottom right corner unless the whole page is in view. */
#define ED_MINIMAP_WIDTH 140
#define ED_MINIMAP_HEIGHT 84
#define ED_MINIMAP_MARGIN 10

EdSurface *ed_surface_new(EdContext *context);
/* In step with the document; NULL if there is no page. */
EdScene *ed_surface_scene(EdSurface *self);
/* Its commands, which the pane installs under "canvas". */
GActionGroup *ed_surface_actions(EdSurface *self);
GMenuModel *ed_surface_add_menu(EdSurface *self);
GMenuModel *ed_surface_picture_menu(void);
gboolean ed_surface_is_arranging(EdSurface *self);

float ed_surface_zoom(EdSurface *self);
graphene_rect_t ed_surface_area(EdSurface *self); /* The part of the scene in view. */
graphene_point_t ed_surface_to_scene(EdSurface *self, double x, double y);
graphene_point_t ed_surface_from_scene(EdSurface *self, graphene_point_t point);
void ed_surface_centre_on(EdSurface *self, graphene_point_t point);

/* The primary button, in the widget's coordinates. */
void ed_surface_press(EdSurface *self, double x, double y, GdkModifierType keys);
void ed_surface_drag(EdSurface *self, double x, double y);
void ed_surface_release(EdSurface *self);
