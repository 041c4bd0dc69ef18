/* What json-c's own build would find out, for any C11 library with POSIX's string functions. */
#pragma once

#include <stdlib.h>

#define STDC_HEADERS 1
#define HAVE_ATOMIC_BUILTINS 1
#define HAVE_DECL_INFINITY 1
#define HAVE_DECL_ISINF 1
#define HAVE_DECL_ISNAN 1
#define HAVE_DECL_NAN 1
#define HAVE_FCNTL_H 1
#define HAVE_LIMITS_H 1
#define HAVE_OPEN 1
#define HAVE_SNPRINTF 1
#define HAVE_STDARG_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STRDUP 1
#define HAVE_STRINGS_H 1
#define HAVE_STRNCASECMP 1
#define HAVE_SYS_STAT_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define HAVE_VASPRINTF 1

#define SIZEOF_INT __SIZEOF_INT__
#define SIZEOF_INT64_T 8
#define SIZEOF_LONG __SIZEOF_LONG__
#define SIZEOF_LONG_LONG __SIZEOF_LONG_LONG__
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define SIZEOF_SSIZE_T __SIZEOF_SIZE_T__

#ifdef __wasi__
/* The module is given no clock and no entropy. */
#define OVERRIDE_GET_RANDOM_SEED return 1
#endif

/* On Windows, json-c would read numbers by changing the locale of the whole process. */
double troupe_json_strtod(const char *text, char **end);
#define strtod troupe_json_strtod
