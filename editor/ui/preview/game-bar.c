#include "config.h"

#include "ui/preview/game-bar.h"

#include <glib/gi18n.h>

#include "core/live/live.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/narrow.h"
#include "ui/widgets/parts.h"

#define MOST_OFFERED 6

typedef struct {
    GtkWidget *box;
    EdContext *context;
    EdRun *run;
    EdLive *live;
    GtkWidget *status, *warning, *catch_up, *pause, *send, *again, *leave;
} GameBar;

static void refresh(GameBar *self)
{
    const EdLiveState state = ed_live_get_state(self->live);
    const gboolean is_attached = state == ED_LIVE_ATTACHED;
    const gboolean differs = is_attached && ed_live_differs(self->live);
    g_autofree char *status = ed_live_describe(self->live);
    gtk_widget_set_visible(self->box, status != NULL);
    ed_show_text(self->status, status);
    ed_set_class(self->box, "lost", state == ED_LIVE_LOST);
    gtk_widget_set_visible(self->warning, differs);
    gtk_widget_set_visible(self->catch_up, is_attached && !ed_run_keeps_up(self->run));
    gtk_widget_set_visible(self->pause, is_attached);
    gtk_button_set_label(GTK_BUTTON(self->pause),
                         ed_live_is_paused(self->live) ? _("Resume Game") : _("Pause Game"));
    gtk_widget_set_visible(self->send, is_attached);
    ed_set_class(self->send, "suggested-action", differs);
    gtk_widget_set_visible(self->again, state == ED_LIVE_LOST);
    gtk_button_set_label(GTK_BUTTON(self->leave), state == ED_LIVE_LOST ? _("Close") : _("Detach"));
}

static void on_message(GameBar *self, const char *text)
{
    ed_context_message(self->context, "%s", text);
}

static void on_catch_up(GameBar *self)
{
    ed_run_go_to_place(self->run, ed_run_get_length(self->run));
}

static void on_pause(GameBar *self)
{
    ed_live_set_paused(self->live, !ed_live_is_paused(self->live));
}

static void on_send(GameBar *self)
{
    ed_context_check_now(self->context);
    ed_live_send_story(self->live);
}

/* ---- Finding a game ------------------------------------------------------------------------ */

static void attach(GameBar *self, const EdGame *game)
{
    ed_context_check_now(self->context);
    ed_live_attach(self->live, game);
}

/* The answer is a port. The game may have gone while the question was open. */
static void on_picked(gpointer box, const char *answer)
{
    GameBar *self = ED_STATE(box, GameBar);
    const guint64 port = g_ascii_strtoull(answer, NULL, 10);
    g_autoptr(GPtrArray) games = ed_find_games();
    for (guint i = 0; i < games->len; i++) {
        if (((EdGame *)games->pdata[i])->port == port) {
            attach(self, games->pdata[i]);
            return;
        }
    }
    if (port)
        ed_context_message(self->context, _("That game is no longer running"));
}

static char *label_of(const EdGame *game, gboolean names_story)
{
    g_autoptr(GDateTime) started = g_date_time_new_from_unix_local(game->started);
    g_autofree char *time = started ? g_date_time_format(started, "%X") : g_strdup("");
    GString *label = g_string_new(NULL);
    if (names_story && *game->story)
        g_string_printf(label, _("%s, playing “%s” since %s"), game->name, game->story, time);
    else
        g_string_printf(label, _("%s, playing since %s"), game->name, time);
    g_string_replace(label, "_", "__", 0); /* Not a mnemonic. */
    return g_string_free(label, FALSE);
}

static void ask_which(GameBar *self, const GPtrArray *games, gboolean any_fits)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    EdAnswer answers[MOST_OFFERED + 2] = {{"cancel", _("_Cancel")}};
    const guint count = MIN(games->len, MOST_OFFERED);
    for (guint i = 0; i < count; i++) {
        const EdGame *game = games->pdata[i];
        char *id = g_strdup_printf("%u", game->port);
        char *label = label_of(game, !any_fits);
        g_ptr_array_add(texts, id);
        g_ptr_array_add(texts, label);
        answers[count - i] = (EdAnswer){id, label}; /* The last answer shows at the top. */
    }
    ed_ask(self->box, _("Attach to Which Game?"),
           any_fits ? _("More than one is playing this story.")
                    : _("No game is playing a story with this title. Attach if you have only "
                        "renamed it. Otherwise, open the game’s story first."),
           NULL, answers, on_picked);
}

static void on_none_found(gpointer box, const char *answer)
{
    if (g_str_equal(answer, "again"))
        ed_game_bar_attach(box);
}

void ed_game_bar_attach(GtkWidget *bar)
{
    GameBar *self = ED_STATE(bar, GameBar);
    const char *title = troupe_story_title(doc_check_story(ed_context_check_now(self->context)));
    g_autoptr(GPtrArray) games = ed_find_games();
    g_autoptr(GPtrArray) fitting = g_ptr_array_new();
    for (guint i = 0; i < games->len; i++) {
        if (g_str_equal(((EdGame *)games->pdata[i])->story, title))
            g_ptr_array_add(fitting, games->pdata[i]);
    }
    if (fitting->len == 1)
        attach(self, fitting->pdata[0]);
    else if (games->len > 0)
        ask_which(self, fitting->len ? fitting : games, fitting->len > 0);
    else
        ed_ask(bar, _("No Game Found"),
               _("Start your game on this computer with Troupe’s live link turned on. The preview "
                 "then shows what its characters do, and why.\n\nIn Godot, tick Live Link under "
                 "the TroupeWorld’s Debugging. In other games, a programmer adds the link."),
               NULL,
               (EdAnswer[]){
                   {"close", _("_Close")}, {"again", _("_Try Again"), ED_ANSWER_SUGGESTED}, {0}},
               on_none_found);
}

GtkWidget *ed_game_bar_new(EdContext *context, EdRun *run)
{
    GtkWidget *box = ED_VBOX(2, "game-bar", NULL);
    GameBar *self = ED_ATTACH(box, GameBar,
                              {box, ed_hold(box, context), ed_hold(box, run),
                               ED_OWN(box, ed_live_new(run), g_object_unref)});
    self->status = ed_expanded(ed_text_block_new(NULL, "strong"));
    self->warning = ed_text_block_new(
        _("The game plays another version of the story. Until you send yours, what shows here "
          "may differ from the game."),
        NULL);
    self->catch_up = ed_button_new(_("Catch Up"), _("Go to where the game is now"),
                                   G_CALLBACK(on_catch_up), self);
    self->pause = ed_button_new("", NULL, G_CALLBACK(on_pause), self);
    self->send =
        ed_button_new(_("Send Story"), _("Have the game play on with the story as it is here"),
                      G_CALLBACK(on_send), self);
    self->again = ed_button_new(_("Attach Again"), NULL, G_CALLBACK(ed_game_bar_attach), box);
    self->leave = ed_button_new("", NULL, G_CALLBACK(ed_live_detach), self->live);
    GtkWidget *row = ED_HBOX(4, NULL, self->status, self->catch_up, self->pause, self->send,
                             self->again, self->leave);
    ed_wrap_bar(row, 4);
    ed_listen_for(box, self->live, "changed", G_CALLBACK(refresh), self);
    ed_listen_for(box, self->live, "message", G_CALLBACK(on_message), self);
    refresh(self);
    return ED_FILL(box, row, self->warning);
}
