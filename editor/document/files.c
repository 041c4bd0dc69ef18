#include "config.h"

#include "document/files.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <troupe-tools.h>

#define CHUNK 65536
#define MAX_LINKS 40

static gboolean check_size(guint64 size, GError **error)
{
    if (size <= TROUPE_MAX_FILE_BYTES)
        return TRUE;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                _("The file is too large. The limit is %d MiB."),
                (int)(TROUPE_MAX_FILE_BYTES >> 20));
    return FALSE;
}

GBytes *doc_file_read(GFile *file, char **etag, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    if (!stream)
        return NULL;
    g_autoptr(GFileInfo) info = g_file_input_stream_query_info(
        stream, G_FILE_ATTRIBUTE_STANDARD_SIZE "," G_FILE_ATTRIBUTE_ETAG_VALUE, NULL, error);
    if (!info || !check_size(g_file_info_get_size(info), error))
        return NULL;

    /* A pipe tells no size, so the limit is also kept while reading. */
    g_autoptr(GByteArray) contents = g_byte_array_new();
    guint8 chunk[CHUNK];
    for (gssize count;
         (count = g_input_stream_read(G_INPUT_STREAM(stream), chunk, CHUNK, NULL, error)) != 0;) {
        if (count < 0 || !check_size((guint64)contents->len + count, error))
            return NULL;
        g_byte_array_append(contents, chunk, (guint)count);
    }
    if (etag)
        *etag = g_strdup(g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ETAG_VALUE));
    return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

char *doc_file_resolve_links(GFile *file)
{
    char *path = g_file_get_path(file);
    for (int i = 0; path && i < MAX_LINKS; i++) {
        g_autofree char *target = g_file_read_link(path, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(path);
        g_free(path);
        path =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return path;
}

static gboolean may_replace(GFileInfo *old, const char *etag, GError **error)
{
    if (!g_file_info_get_attribute_boolean(old, G_FILE_ATTRIBUTE_ACCESS_CAN_WRITE)) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                            _("The file is read-only."));
        return FALSE;
    }
    if (etag && g_strcmp0(etag, g_file_info_get_etag(old)) != 0) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                            _("The file has been changed by another program."));
        return FALSE;
    }
    return TRUE;
}

static GFileInfo *describe(GFile *file)
{
    return g_file_query_info(file, "standard::type,access::can-write,etag::value,unix::mode", 0,
                             NULL, NULL);
}

/* GLib's own words are about the temporary file and the system call. */
static void explain_failure(GError **error)
{
    static const struct {
        GFileError code;
        const char *cause;
    } causes[] = {
        {G_FILE_ERROR_NOSPC, N_("The disk is full.")},
        {G_FILE_ERROR_ACCES, N_("The folder is read-only.")},
        {G_FILE_ERROR_ROFS, N_("The disk is read-only.")},
        {G_FILE_ERROR_NOENT, N_("The folder does not exist.")},
    };
    for (gsize i = 0; error && i < G_N_ELEMENTS(causes); i++) {
        if (g_error_matches(*error, G_FILE_ERROR, (int)causes[i].code)) {
            g_free((*error)->message);
            (*error)->message = g_strdup(_(causes[i].cause));
        }
    }
}

/* g_file_replace is not enough: it writes new and linked files in place, and
 * g_file_replace_contents puts a half-written file over the old one when the disk fills up. */
gboolean doc_file_write(GFile *file, GBytes *bytes, const char *etag, char **new_etag,
                        GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autoptr(GFileInfo) old = describe(file);
    if (!check_size(size, error) || (old && !may_replace(old, etag, error)))
        return FALSE;

    /* A device or a pipe cannot be swapped for another file. */
    if (old && g_file_info_get_file_type(old) != G_FILE_TYPE_REGULAR) {
        g_autoptr(GFileOutputStream) out = g_file_append_to(file, 0, NULL, error);
        return out &&
               g_output_stream_write_all(G_OUTPUT_STREAM(out), data, size, NULL, NULL, error);
    }
    g_autofree char *path = doc_file_resolve_links(file); /* So that a link stays a link. */
    if (!path)
        return g_file_replace_contents(file, data, size, NULL, FALSE, 0, new_etag, NULL, error);

    guint32 mode =
        old ? g_file_info_get_attribute_uint32(old, G_FILE_ATTRIBUTE_UNIX_MODE) & 0777 : 0;
    if (!g_file_set_contents_full(path, data, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  mode ? (int)mode : 0666, error)) {
        explain_failure(error);
        return FALSE;
    }
    if (mode)
        g_chmod(path, (int)mode); /* The umask may have taken some of it away. */
    g_autoptr(GFileInfo) written = describe(file);
    if (new_etag)
        *new_etag = written ? g_strdup(g_file_info_get_etag(written)) : NULL;
    return TRUE;
}

char *doc_file_path_from(GFile *folder, GFile *file)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GFile) above = g_object_ref(folder);
    while (above && !g_file_has_prefix(file, above)) {
        g_autoptr(GFile) below = above;
        above = g_file_get_parent(below);
        g_string_append(path, "../");
    }
    g_autofree char *rest = above ? g_file_get_relative_path(above, file) : NULL;
    char *name = rest ? g_filename_display_name(g_string_append(path, rest)->str)
                      : g_file_get_parse_name(file);
    return g_strdelimit(name, G_DIR_SEPARATOR_S, '/');
}
