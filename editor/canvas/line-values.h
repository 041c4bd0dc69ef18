/* A line as she types it, with its values in words: "{my coins}" for "{self.coins}". */
#pragma once

#include "document/document.h"

typedef struct EdLineValues EdLineValues;

/* It knows the speaker, the listener and the parameters of the card or its page from the start. */
EdLineValues *ed_line_values_new(DocDocument *document, const DocElement *card);
void ed_line_values_free(EdLineValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdLineValues, ed_line_values_free)

/* The line in words. Its values are known from then on. */
char *ed_line_values_show(EdLineValues *values, const char *line);
/* The reverse. Whatever else she has put in braces stays as she typed it. */
char *ed_line_values_read(const EdLineValues *values, const char *shown);
/* The first known value in `shown` and its length in bytes, or NULL. */
const char *ed_line_values_next(const EdLineValues *values, const char *shown, gsize *length);
