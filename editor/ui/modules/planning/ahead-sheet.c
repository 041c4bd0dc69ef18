#include "config.h"

#include "ui/modules/planning/ahead-sheet.h"

const char *ed_ahead_field_after(DocDocument *document, const DocElement *element,
                                 const char *field)
{
    return g_str_equal(field, FIELD_RUNS) &&
                   doc_element_is(doc_referred(document, element, field), DOC_TAGS(DOC_ROUTINE))
               ? FIELD_AHEAD
               : NULL;
}
