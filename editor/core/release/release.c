#include "core/modules/module.h"
#include "core/release/comparison.h"

Release *release_new(GBytes *export)
{
    DocElement *story = release_read_export(export);
    if (!story)
        return NULL;
    Release *self = g_new0(Release, 1);
    self->document = doc_document_new(story);
    self->check = doc_check_new(story);
    if (troupe_story_is_playable(doc_check_story(self->check)))
        return self;
    release_free(self);
    return NULL;
}

void release_free(Release *self)
{
    doc_check_unref(self->check);
    g_object_unref(self->document);
    g_clear_pointer(&self->source, doc_element_unref);
    g_clear_object(&self->source_file);
    g_free(self);
}

GPtrArray *release_compare(const Release *self, DocDocument *document, DocCheck *check, GFile *file)
{
    g_autoptr(Comparison) comparison = release_comparison_new(self, document, check);
    release_compare_ids(comparison);
    release_compare_values(comparison);
    release_compare_texts(comparison);
    release_compare_cast(comparison);
    release_compare_nodes(comparison);
    ED_FOR_MODULES (module, compare_release)
        module->compare_release(comparison);
    release_compare_effects(comparison);
    release_compare_game(comparison);
    release_compare_translations(comparison);
    release_compare_recordings(comparison, file);
    return g_ptr_array_ref(comparison->losses);
}

gboolean release_looks_renamed(const DocProblem *loss)
{
    return loss->guess && g_strcmp0(loss->field, FIELD_WAS) == 0;
}

void release_note_rename(DocDocument *document, const DocProblem *loss)
{
    g_autoptr(GString) was = g_string_new(doc_element_get(loss->element, FIELD_WAS));
    ed_append_item(was, " ", loss->guess);
    doc_document_set(document, loss->element, FIELD_WAS, was->str);
}
