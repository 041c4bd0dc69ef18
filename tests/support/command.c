#include "command.h"

#include <sys/resource.h>

/* AddressSanitizer reserves terabytes and needs several times the memory and time. */
#define SANITIZER_FACTOR 6

static void apply_caps(gpointer data)
{
    const CommandSetup *setup = data;
    rlim_t bytes = (rlim_t)setup->memory_mib << 20;
    rlim_t seconds = (rlim_t)setup->cpu_seconds * (SANITIZED ? SANITIZER_FACTOR : 1);
    if (bytes && !SANITIZED)
        setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes});
    if (seconds)
        setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
}

static GSubprocessLauncher *new_launcher(const CommandSetup *setup)
{
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_stdin_file_path(
        launcher, support_write(".in", setup->input ? setup->input : "", -1));
    g_subprocess_launcher_set_stdout_file_path(launcher, support_write(".out", "", -1));
    g_subprocess_launcher_set_stderr_file_path(launcher, support_write(".err", "", -1));
    g_subprocess_launcher_set_child_setup(launcher, apply_caps, (gpointer)setup, NULL);
    g_subprocess_launcher_setenv(launcher, "LC_ALL", "C", TRUE);
    g_subprocess_launcher_setenv(launcher, "G_DEBUG", "fatal-warnings", TRUE);
    g_subprocess_launcher_setenv(launcher, "UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=1",
                                 TRUE);
    g_autofree char *options = g_strdup_printf("abort_on_error=1:hard_rss_limit_mb=%u",
                                               setup->memory_mib * SANITIZER_FACTOR);
    g_subprocess_launcher_setenv(launcher, "ASAN_OPTIONS", options, TRUE);
    for (const char *const *pair = setup->environment; pair && *pair; pair += 2)
        g_subprocess_launcher_setenv(launcher, pair[0], pair[1], TRUE);
    return launcher;
}

CommandResult command_run(const CommandSetup *setup, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_assert_nonnull(g_getenv("TROUPE"));
    g_strv_builder_add(builder, g_getenv("TROUPE"));
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);

    static const CommandSetup plain = {0};
    g_autoptr(GSubprocessLauncher) launcher = new_launcher(setup ? setup : &plain);
    g_autoptr(GError) error = NULL;
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_wait(process, NULL, NULL));

    const char *err = support_read(support_scratch(".err"));
    if (!g_subprocess_get_if_exited(process))
        g_error("“%s” was killed:\n%s", g_strjoinv(" ", argv), err);
    return (CommandResult){g_subprocess_get_exit_status(process),
                           support_read(support_scratch(".out")), err};
}
