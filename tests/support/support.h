/* What the tests share. Whatever goes wrong in these fails the test. */
#pragma once

#include "core/document/check/check.h"

/* g_test_init, keeping GIO away from the desktop's services. */
void support_init(int *argc, char ***argv);

/* A path under tests/, such as "samples/format-1.troupe". It lives until the test ends. */
const char *support_source(const char *name);
/* A path in the test's own empty folder. It lives until the test ends. */
const char *support_scratch(const char *name);
/* Writes a file there and returns its path. A size of -1 means the whole string. */
const char *support_write(const char *name, const char *contents, gssize size);
/* A file's contents, which live until the test ends. */
const char *support_read(const char *path);
/* The names in a folder that end in `suffix`, without it, sorted. Stories that need a module
 * which is not built are left out. */
GStrv support_list(const char *folder, const char *suffix);

/* Whether the build has the module. */
gboolean support_has_module(const char *name);
/* Whether it has the module that the element belongs to, if any. */
gboolean support_has_element(DocTag tag);
/* Whether it has all that the story in this file uses. */
gboolean support_can_play(const char *path);

/* A document of whole XML, or of what goes inside <story>. */
DocDocument *support_open(const char *xml);
DocDocument *support_story(const char *contents);
/* One with every element that the build has. */
DocDocument *support_open_everything(void);
/* The canonical XML, which lives until the test ends. */
const char *support_xml(DocDocument *document);

#define assert_contains(text, part)                                     \
    G_STMT_START                                                        \
    {                                                                   \
        if (!strstr((text), (part)))                                    \
            g_error("%s: “%s” is not in:\n%s", G_STRLOC, part, (text)); \
    }                                                                   \
    G_STMT_END
