#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "app/application.h"
#include "app/folders.h"

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    g_autofree char *translations = ed_find_folder(argv[0], ED_FOLDER_TRANSLATIONS);
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_set_application_name(_("Troupe"));

    g_autoptr(EdApplication) application = ed_application_new(argv[0]);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
