/* What a module adds to the editor's window. Any member may be left out. Lists end with a row of
 * zeros, and words are marked for translation. */
#pragma once

#include "core/modules/module.h"
#include "core/rehearsal/report.h"
#include "ui/inspector/sheet/list.h"
#include "ui/inspector/sheet/sheet.h"
#include "ui/outline/sections.h"
#include "ui/preview/map/layer.h"
#include "ui/preview/parts/tab.h"

/* Something that a kind has at most one of, and passes on to the kinds that are based on it. */
typedef struct {
    EdSort sort;        /* In the outline. */
    const char *detail; /* In the inspector. */
} EdFaculty;

/* Keys that one of a module's widgets handles, for the list of shortcuts. */
typedef struct {
    const char *group; /* The heading that it comes under. */
    const char *words, *keys;
} EdModuleKeys;

/* The menu of a field that the module has added. With no `choose`, a row is the field's value. */
typedef struct {
    DocTag tag;
    const char *field;
    EdPickerFill fill;
    EdPickerChoose choose;
} EdModuleMenu;

typedef struct {
    /* Of the outline. While it is hidden, its first sort is made in the section before it. */
    const EdSection *section;
    DocTag section_after; /* What the section before it lists. */
    const EdFaculty *faculties;

    const EdSheetSection *sheet_sections; /* They come after the others. */
    /* May put tables of EdSheetSection before the element's usual one, or in its place. */
    void (*arrange_sheet)(const DocElement *element, GPtrArray *tables);
    const EdAdder *adders;
    /* Adds what an adder's row stands for, with first values. NULL if it is not the module's. */
    DocElement *(*add_entry)(EdContext *context, DocElement *parent, DocTag tag, const char *about);
    /* The smaller words under an entry's title, or NULL. */
    char *(*entry_detail)(DocDocument *document, const DocElement *element);
    /* A field that the module has added, to show right after this one of a section; or NULL. */
    const char *(*field_after)(DocDocument *document, const DocElement *element, const char *field);
    /* A control of the module's own for the slot, or NULL. */
    EdControl (*control_for)(const EdSlot *slot);

    const EdModuleKeys *keys;
    const EdModuleMenu *menus;
    /* Adds rows, for `add_entry`, to the menu that adds an effect or a link, as `tag` says. */
    void (*offer_entries)(const EdSlot *slot, DocTag tag, GPtrArray *options);

    const EdTabSort *tab;
    const EdMapLayer *layer;
    /* Appends its parts, each under a heading, to the sheet of a rehearsal's report. */
    void (*add_to_report)(EdContext *context, const RhReport *report, GtkWidget *sheet);
} EdUiModule;

/* Those that are built. It ends with NULL. */
extern const EdUiModule *const ed_ui_modules[];

/* What the faculties of those are called together, and the menu that adds one. */
extern const char ed_faculties_title[], ed_faculties_adder[];

/* Runs a statement for each module that has the member. */
#define ED_FOR_UI_MODULES(module, member)                                                      \
    for (const EdUiModule *const *each = ed_ui_modules, *(module); ((module) = *each); each++) \
        if ((module)->member)
