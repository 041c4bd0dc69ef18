#include "core/modules/directing/losses.h"

#include "core/document/edit/declarations.h"

static DocElement *step_of(const DocElement *beat)
{
    return doc_element_closest(beat, DOC_TAGS(DOC_STEP));
}

/* How many of the director's beats offer the scene for that event, and of those in that step. */
typedef struct {
    guint anywhere, in_step;
} Offers;

static Offers count_offers(DocDocument *document, DocElement *director, const DocElement *scene,
                           const DocElement *event, const DocElement *step)
{
    Offers offers = {0};
    DOC_FOR_ALL (beat, director, DOC_TAGS(DOC_BEAT)) {
        if (!doc_element_says(beat, FIELD_SCENE, doc_element_id(scene)))
            continue;
        offers.anywhere++;
        offers.in_step +=
            step_of(beat) == step && doc_referred(document, beat, FIELD_EVENT) == event;
    }
    return offers;
}

static void compare_beat(Comparison *self, DocElement *old, DocElement *director)
{
    DocDocument *released = self->release->document;
    DocElement *scene = release_now_referred(self, old, FIELD_SCENE);
    if (!scene)
        return;
    const Offers before = count_offers(released, doc_element_closest(old, DOC_TAGS(DOC_DIRECTOR)),
                                       doc_referred(released, old, FIELD_SCENE),
                                       doc_referred(released, old, FIELD_EVENT), step_of(old));
    const Offers after =
        count_offers(self->document, director, scene, release_now_referred(self, old, FIELD_EVENT),
                     release_now(self, step_of(old)));
    const gboolean is_moved =
        before.anywhere == 1 && after.anywhere == 1 && !doc_element_get(old, FIELD_EVENT);
    if (after.in_step < before.in_step && !is_moved)
        release_lose(self, director,
                     N_("%s is no longer on offer as it was, so saves forget that it has played. "
                        "Offer it again, with a condition if it should not come."),
                     release_subject(self, scene));
}

static void compare_plot(Comparison *self, DocElement *old, DocElement *now)
{
    g_autoptr(GPtrArray) before = doc_element_children(old, DOC_TAGS(DOC_ROLE));
    g_autoptr(GPtrArray) after = doc_element_children(now, DOC_TAGS(DOC_ROLE));
    /* With as many roles as before, a save takes a new name for the one that is gone. */
    for (guint i = 0; before->len != after->len && i < before->len; i++) {
        const char *name = doc_element_get(before->pdata[i], FIELD_NAME);
        if (!doc_element_find(now, DOC_ROLE, name))
            release_lose(self, now,
                         N_("%s no longer has “%s”, so saves forget what came of it. Put it back "
                            "under that name."),
                         release_subject(self, now), name);
    }
    DOC_FOR_CHILDREN (step, old, DOC_TAGS(DOC_STEP)) {
        DocElement *moved = release_now(self, step);
        if (moved && doc_element_parent(moved) != now)
            release_lose(self, moved,
                         N_("%s is now in another plot, so a save that was made at it drops its "
                            "plot. Move it back, and make a new step there."),
                         release_subject(self, moved));
    }
}

void ed_compare_directors(Comparison *comparison)
{
    DocElement *old = doc_element_first(comparison->old_story, DOC_TAGS(DOC_DIRECTOR));
    DocElement *now = doc_element_first(comparison->story, DOC_TAGS(DOC_DIRECTOR));
    if (old && !now)
        release_lose(comparison, comparison->story,
                     N_("The director is gone, so saves forget which scenes have played. Put it "
                        "back, with a condition if it should start nothing."));
    if (!old || !now)
        return;
    DOC_FOR_ALL (beat, old, DOC_TAGS(DOC_BEAT))
        compare_beat(comparison, beat, now);
    DOC_FOR_CHILDREN (plot, old, DOC_TAGS(DOC_PLOT))
        if (release_now(comparison, plot))
            compare_plot(comparison, plot, release_now(comparison, plot));
}
