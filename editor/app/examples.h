/* The stories that come with the editor. */
#pragma once

#include <gio/gio.h>

/* Their folder, for the editor that was started as `program`: the checkout's if that is in a build
 * folder, else the installed one. */
char *ed_examples_find_folder(const char *program);

/* Of GFile, by name. */
GPtrArray *ed_examples_list(const char *folder);
