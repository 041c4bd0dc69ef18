/* Cards on their way from one page to another, in any story. */
#pragma once

#include "document/document.h"

#define DOC_CLIPBOARD_TYPE "application/x-troupe-cards+xml"

/* A small story with copies of the elements: nodes, events, infos, positions, frames and notes. */
GBytes *doc_clipboard_write(const GPtrArray *elements);
/* Those elements, ready to insert into `document`. All their ids are fresh, lines' too, and what
 * they say of each other holds under the new ids. Unreferencing the array frees them. */
GPtrArray *doc_clipboard_read(DocDocument *document, GBytes *clip, GError **error);
