/* Git's merge driver, and the command that tells git of it. */
#include <glib/gi18n.h>
#include <string.h>

#include "cli/cli.h"
#include "core/document/check/check.h"
#include "core/document/xml/conflicts.h"
#include "core/document/xml/files.h"
#include "core/document/xml/xml.h"
#include "core/git/setup.h"
#include "core/merge/merge.h"

typedef struct {
    const char *path;
    GBytes *bytes;
    DocElement *story; /* NULL for an empty base. */
} Version;

enum {
    BASE,
    OURS,
    THEIRS,
    VERSIONS
};

static void report_all(GPtrArray *problems, const char *name)
{
    doc_problems_place(problems, name, name);
    for (guint i = 0; i < problems->len; i++)
        cli_report_problem(problems->pdata[i]);
}

static gboolean is_blank(GBytes *bytes)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    while (size > 0 && g_ascii_isspace(data[size - 1]))
        size--;
    return size == 0;
}

/* Git's own names for the three mean nothing, so with `name` they are called after that. */
static gboolean read_version(Version *version, int which, const char *name)
{
    const char *const names[] = {_("%s (common version)"), _("%s (our version)"),
                                 _("%s (their version)")};
    g_autofree char *shown = name ? g_strdup_printf(names[which], name) : g_strdup(version->path);
    g_autoptr(GFile) file = g_file_new_for_path(version->path);
    g_autoptr(GError) error = NULL;
    version->bytes = doc_file_read(file, NULL, &error);
    if (!version->bytes) {
        cli_fail(shown, error->message);
        return FALSE;
    }
    if (which == BASE && is_blank(version->bytes))
        return TRUE;
    g_autoptr(GPtrArray) problems = doc_problems_new();
    version->story = doc_xml_read_alone(version->bytes, problems);
    report_all(problems, shown);
    return problems->len == 0;
}

static GBytes *with_line_ends_of(GBytes *model, GBytes *xml)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(model, &size);
    const char *first = memchr(data, '\n', size);
    if (!first || first == data || first[-1] != '\r')
        return g_bytes_ref(xml);
    data = g_bytes_get_data(xml, &size);
    GString *text = g_string_sized_new(size);
    for (gsize i = 0; i < size; i++) {
        if (data[i] == '\n')
            g_string_append_c(text, '\r');
        g_string_append_c(text, data[i]);
    }
    return g_string_free_to_bytes(text);
}

/* A file that only one side has changed stays as that side wrote it. */
static GBytes *merged_bytes(Version *versions, guint *conflict_count)
{
    if (g_bytes_equal(versions[THEIRS].bytes, versions[BASE].bytes) ||
        g_bytes_equal(versions[THEIRS].bytes, versions[OURS].bytes))
        return g_bytes_ref(versions[OURS].bytes);
    if (g_bytes_equal(versions[OURS].bytes, versions[BASE].bytes))
        return g_bytes_ref(versions[THEIRS].bytes);
    g_autoptr(GPtrArray) conflicts = g_ptr_array_new();
    g_autoptr(DocElement) story = merge_stories(versions[BASE].story, versions[OURS].story,
                                                versions[THEIRS].story, conflicts);
    *conflict_count = conflicts->len;
    g_autoptr(GBytes) xml = doc_xml_write(story);
    return with_line_ends_of(versions[OURS].bytes, xml);
}

static gboolean was_sound(const Version *version)
{
    g_autoptr(GPtrArray) problems = doc_problems_new();
    g_autoptr(DocElement) story = doc_xml_read_alone(version->bytes, problems);
    g_autoptr(DocCheck) check = doc_check_new_for_errors(story);
    return doc_check_error_count(check) == 0;
}

/* Changes to different things may still not fit, such as a new type and a new use of the old. Only
 * a story in one file can be checked from here. */
static void tell_new_errors(DocElement *story, const Version *versions, const char *name)
{
    if (doc_xml_is_part(story) || doc_element_first(story, DOC_TAGS(DOC_INCLUDE)))
        return;
    g_autoptr(DocCheck) check = doc_check_new_for_errors(story);
    if (doc_check_error_count(check) == 0 || !was_sound(&versions[OURS]) ||
        !was_sound(&versions[THEIRS]))
        return;
    GPtrArray *problems = doc_check_problems(check);
    doc_problems_place(problems, name, name);
    for (guint i = 0; i < problems->len; i++) {
        if (((DocProblem *)problems->pdata[i])->is_error)
            cli_report_problem(problems->pdata[i]);
    }
    cli_remark(
        _("%s has the changes of both, but they do not work together. Mend it in the editor."),
        name);
}

static CliStatus merge(Version *versions, const char *name)
{
    const char *shown = name ? name : versions[OURS].path;
    if (doc_xml_is_part(versions[OURS].story) != doc_xml_is_part(versions[THEIRS].story)) {
        cli_fail(shown, _("One version is a story, and the other only a part of one."));
        return CLI_NOT_MERGED;
    }
    guint count = 0;
    g_autoptr(GBytes) xml = merged_bytes(versions, &count);

    /* Together they may be past a limit. Reading it also gives the conflicts their lines. */
    g_autoptr(GPtrArray) problems = doc_problems_new();
    g_autoptr(DocElement) story = doc_xml_read_alone(xml, problems);
    g_autoptr(GFile) file = g_file_new_for_path(versions[OURS].path);
    g_autoptr(GError) error = NULL;
    if (problems->len == 0 && !g_bytes_equal(xml, versions[OURS].bytes) &&
        !doc_file_write(file, xml, NULL, NULL, &error))
        doc_problems_refuse(problems, 1, "%s", error->message);
    if (problems->len > 0) {
        report_all(problems, shown);
        return CLI_NOT_MERGED;
    }
    doc_report_conflicts(story, problems);
    if (count == 0) {
        if (problems->len > 0)
            cli_remark(_("%s still has conflicts from an earlier merge."), shown);
        else
            tell_new_errors(story, versions, shown);
        return CLI_OK;
    }
    report_all(problems, shown);
    cli_remark(
        ngettext("%1$s has %2$u conflict. Choose a version in the editor, and save.",
                 "%1$s has %2$u conflicts. Choose a version of each in the editor, and save.",
                 problems->len),
        shown, problems->len);
    return CLI_BAD_STORY;
}

CliStatus cli_merge(const CliCall *call)
{
    g_autofree char *name = NULL;
    const GOptionEntry options[] = {
        {"name", 0, 0, G_OPTION_ARG_FILENAME, &name,
         N_("What to call the file in messages, since git gives it a temporary name"), N_("PATH")},
        {NULL},
    };
    g_auto(GStrv) paths = cli_parse_files(call, options, N_("BASE OURS THEIRS"));
    if (!paths)
        return CLI_WRONG_CALL;
    if (g_strv_length(paths) != VERSIONS)
        return cli_wrong_call(call, _("Name three files: the common version, ours and theirs."));
    Version versions[VERSIONS] = {{paths[BASE]}, {paths[OURS]}, {paths[THEIRS]}};
    gboolean is_read = TRUE;
    for (int i = 0; i < VERSIONS; i++)
        is_read &= read_version(&versions[i], i, name);
    const CliStatus status = is_read ? merge(versions, name) : CLI_NOT_MERGED;
    if (status == CLI_NOT_MERGED)
        cli_remark(_("Nothing was merged. %s is our version, without their changes."),
                   name ? name : paths[OURS]);
    for (int i = 0; i < VERSIONS; i++) {
        g_clear_pointer(&versions[i].bytes, g_bytes_unref);
        g_clear_pointer(&versions[i].story, doc_element_unref);
    }
    return status;
}

CliStatus cli_setup_git(const CliCall *call)
{
    g_auto(GStrv) paths = cli_parse_optional_files(call, NULL, N_("[FOLDER]"));
    if (!paths)
        return CLI_WRONG_CALL;
    if (g_strv_length(paths) > 1)
        return cli_wrong_call(call, _("Name one folder only; “%s” is one too many."), paths[1]);
    const char *path = paths[0] ? paths[0] : ".";
    g_autoptr(GFile) place = g_file_new_for_path(path);
    if (!g_file_query_exists(place, NULL))
        return cli_fail(path, _("There is no such file or folder."));
    g_autoptr(GError) error = NULL;
    g_autofree char *done = git_set_up(place, call->program, &error);
    if (!done)
        return cli_fail(path, error->message);
    g_print("%s\n", done);
    return CLI_OK;
}
