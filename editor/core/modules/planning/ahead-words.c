#include "core/modules/planning/ahead-words.h"

#include <glib/gi18n.h>

char *ed_explain_foresight(EdTitles titles, const EdReason *reason)
{
    switch (reason->kind) {
    case TROUPE_REASON_WOULD_END:
        return g_strdup(_("thought through, it reaches the end"));
    case TROUPE_REASON_WOULD_FAIL:
        return ed_phrase_fill(_("thought through, it would come to nothing at “%s”"),
                              ed_explain_title(titles, reason->text));
    case TROUPE_REASON_WOULD_LOOP:
        return ed_phrase_fill(_("thought through, it would go on for good at “%s”"),
                              ed_explain_title(titles, reason->text));
    case TROUPE_REASON_OUT_OF_SIGHT:
        return g_strdup(_("it is too long, or has too many ways, to be thought through"));
    case TROUPE_REASON_WENT_WRONG:
        return g_strdup(_("it has been tried, and went wrong"));
    default:
        return NULL;
    }
}

void ed_remark_on_foresight(DocDocument *document, const DocElement *node, GPtrArray *remarks)
{
    if (doc_element_is(node, DOC_TAGS(DOC_ACTION)) && doc_element_bool(node, FIELD_AHEAD) &&
        doc_element_is(doc_referred(document, node, FIELD_RUNS), DOC_TAGS(DOC_ROUTINE)))
        g_ptr_array_add(remarks, g_strdup(_("Thinks it through first")));
}
