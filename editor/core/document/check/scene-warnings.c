#include "core/document/check/scene-warnings.h"

#include <glib/gi18n.h>

#include "core/document/check/warnings.h"
#include "core/document/edit/scenes.h"
#include "core/modules/module.h"

static gboolean has_any(const DocElement *element, const char *const *fields)
{
    while (*fields && !doc_element_get(element, *fields))
        fields++;
    return *fields != NULL;
}

#define HAS_ANY(element, ...) has_any(element, (const char *const[]){__VA_ARGS__, NULL})

static gboolean is_always_possible(const DocElement *link, const DocElement *action)
{
    const char *by = doc_element_get(action, FIELD_BY);
    const DocElement *role = by ? doc_element_find(doc_element_parent(action), DOC_ROLE, by) : NULL;
    return !HAS_ANY(link, FIELD_WHEN, FIELD_WEIGHT) &&
           !HAS_ANY(action, FIELD_WHEN, FIELD_WEIGHT, FIELD_COOLDOWN, FIELD_USES, FIELD_TARGET) &&
           !doc_element_bool(action, FIELD_ONCE) &&
           !doc_element_first(action, DOC_TAGS(DOC_EACH)) &&
           (!by || (role && !doc_element_bool(role, FIELD_OPTIONAL)));
}

static void warn_of_lock(DocNames *names, DocElement *link, GPtrArray *problems)
{
    const DocElement *from = doc_element_parent(link);
    const DocElement *to = doc_names_referred(names, link, FIELD_REF);
    if (!doc_element_is(to, DOC_TAGS(DOC_ACTION)))
        return;
    if (!doc_element_says(link, FIELD_SHOWN, "always")) {
        if (doc_element_get(link, FIELD_HINT))
            doc_problems_warn(problems, link, FIELD_HINT,
                              N_("Nobody sees why “%s” is locked, since the menu hides it while it "
                                 "is impossible. Have it shown always, or remove the reason."),
                              doc_called(to));
    } else if (doc_element_tag(from) == DOC_ACTION && !doc_element_get(from, FIELD_ASKS) &&
               doc_element_closest(from, DOC_TAGS(DOC_FLOWS))) {
        doc_problems_warn(problems, link, FIELD_SHOWN,
                          N_("“%s” is to be listed as locked, but no menu offers it here. Link to "
                             "it from a menu."),
                          doc_called(to));
    } else if (is_always_possible(link, to) && !doc_element_get(to, FIELD_RUNS) &&
               !ed_modules_bar_action(to)) {
        doc_problems_warn(problems, link, FIELD_WHEN,
                          N_("The option “%s” is never locked, since it has no condition. Give it "
                             "one."),
                          doc_called(to));
    }
}

static void warn_of_exits(DocElement *card, GPtrArray *problems)
{
    const gboolean waits = HAS_ANY(card, FIELD_TAKES, FIELD_UNTIL, FIELD_RUNS, FIELD_MOVES);
    const gboolean is_check = doc_element_get(card, FIELD_SUCCEEDS) != NULL;
    if (is_check && !doc_has_exit(card, "failed") && !doc_element_first(card, DOC_TAGS(DOC_FAILED)))
        doc_problems_warn(problems, card, FIELD_SUCCEEDS,
                          N_("Nothing follows when the skill check “%s” fails, so the scene breaks "
                             "off. Add a link for its failure."),
                          doc_called(card));
    if (doc_has_exit(card, "failed") && !is_check && !waits &&
        !doc_element_seek(card, card, DOC_TAGS(DOC_FAIL)) && !ed_modules_fail_card(card))
        doc_problems_warn(problems, card, NULL,
                          N_("“%s” has a link for failing, but it cannot fail. Give it a chance of "
                             "success, or make the link an ordinary one."),
                          doc_called(card));
    if (doc_has_exit(card, "meanwhile") && !waits)
        doc_problems_warn(problems, card, NULL,
                          N_("“%s” has a link for while it waits, but it never waits. Give it "
                             "something to wait for, or make the link an ordinary one."),
                          doc_called(card));
}

static void warn_of_double_role(DocNames *names, DocElement *scene, GPtrArray *problems)
{
    g_autoptr(GHashTable) cast = g_hash_table_new(NULL, NULL);
    DOC_FOR_CHILDREN (role, scene, DOC_TAGS(DOC_ROLE)) {
        DocElement *who = doc_names_referred(names, role, FIELD_IS);
        if (doc_element_is(who, DOC_TAGS(DOC_CHARACTER)) && !g_hash_table_add(cast, who))
            doc_problems_warn(
                problems, role, FIELD_IS,
                N_("“%s” has two roles in the scene “%s”, but can play only one. Give "
                   "this one to someone else."),
                doc_called(who), doc_called(scene));
    }
}

void doc_warn_of_scenes(DocElement *story, DocNames *names, GPtrArray *problems)
{
    DOC_FOR_ALL (link, story, DOC_TAGS(DOC_LINK))
        warn_of_lock(names, link, problems);
    DOC_FOR_CHILDREN (scene, story, DOC_TAGS(DOC_SCENE)) {
        warn_of_double_role(names, scene, problems);
        DOC_FOR_CHILDREN (card, scene, DOC_TAGS(DOC_ACTION))
            warn_of_exits(card, problems);
    }
}
