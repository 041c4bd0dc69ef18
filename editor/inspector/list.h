/* An element's children as a list, with a way to add more. */
#pragma once

#include "inspector/form.h"

/* Shows the children with these tags. For a holder that is only there while it has something in
 * it, such as `done` or `else`, it shows what is in that. */
void ed_list_show(EdForm *form, DocElement *owner, DocTags tags);
