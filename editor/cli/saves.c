#include "config.h"

#include "cli/saves.h"

#include <troupe-tools.h>

#include "document/files.h"

CliStatus cli_load_save(Replay *replay, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    if (!file) {
        cli_report(path, 1, TRUE, error->message);
        return CLI_BAD_STORY;
    }
    TroupeWorld *world = replay_world(replay);
    gsize size = g_mapped_file_get_length(file);
    if (!troupe_world_load(world, size ? g_mapped_file_get_contents(file) : "", size)) {
        cli_report(path, troupe_world_error_line(world), TRUE, troupe_world_error(world));
        return CLI_BAD_STORY;
    }
    for (guint32 i = 0; i < troupe_world_change_count(world); i++)
        cli_report(path, 1, FALSE, troupe_world_change(world, i));
    replay_take_up_world(replay);
    return CLI_OK;
}

CliStatus cli_write_save(Replay *replay, const char *path)
{
    replay_end_improvising(replay);
    TroupeWorld *world = replay_world(replay);
    const char *json = troupe_world_save(world);
    g_autoptr(GBytes) bytes = json ? g_bytes_new_static(json, strlen(json)) : NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    if (bytes && doc_file_write(file, bytes, NULL, NULL, &error))
        return CLI_OK;
    cli_report(path, 1, TRUE, error ? error->message : troupe_world_error(world));
    return CLI_BAD_STORY;
}
