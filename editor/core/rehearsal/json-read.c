#include <glib/gi18n.h>

#include "core/base/json.h"
#include "core/rehearsal/figures.h"
#include "core/rehearsal/report-json.h"
#include "core/rehearsal/tally.h"

json_object *rh_expect(RhReader *reader, json_object *value, json_type type, const char *name)
{
    if (json_object_is_type(value, type) ||
        (type == json_type_double && json_object_is_type(value, json_type_int)))
        return value;
    reader->wrong = reader->wrong ? reader->wrong : name;
    return NULL;
}

json_object *rh_get(RhReader *reader, json_object *object, const char *name, json_type type)
{
    return rh_expect(reader, json_object_object_get(object, name), type, name);
}

guint64 rh_get_whole(RhReader *reader, json_object *object, const char *name)
{
    return json_object_get_uint64(rh_get(reader, object, name, json_type_int));
}

const char *rh_get_text(RhReader *reader, json_object *object, const char *name)
{
    json_object *value = rh_get(reader, object, name, json_type_string);
    return value ? json_object_get_string(value) : "";
}

gsize rh_length_of(json_object *array)
{
    return array ? json_object_array_length(array) : 0;
}

json_object *rh_item(json_object *array, gsize index)
{
    return index < rh_length_of(array) ? json_object_array_get_idx(array, index) : NULL;
}

RhCount rh_get_count(RhReader *reader, json_object *object)
{
    RhCount count = {rh_get_whole(reader, object, "runs"), rh_get_whole(reader, object, "count")};
    count.seed = count.runs ? rh_get_whole(reader, object, "seed") : 0;
    return count;
}

static void read_record(RhReader *reader, json_object *object, RhRecord *record)
{
    record->ticks = rh_get_whole(reader, object, "ticks");
    record->interruptions = rh_get_whole(reader, object, "interruptions");
    json_object *causes = rh_get(reader, rh_get(reader, object, "failures", json_type_object),
                                 "causes", json_type_object);
    for (TroupeCause cause = 0; cause < RH_CAUSES; cause++)
        if (json_object_object_get(causes, rh_cause_name(cause)))
            record->failures[cause] = rh_get_whole(reader, causes, rh_cause_name(cause));
}

static void read_node(RhReader *reader, json_object *object, RhNode *node)
{
    node->count = rh_get_count(reader, object);
    for (guint i = 0; i < node->outline.link_count; i++)
        RH_LINK(reader->report, node->first_link + i)->count =
            rh_get_count(reader, rh_item(rh_get(reader, object, "links", json_type_array), i));
    if (node->record)
        read_record(reader, object, node->record);
    if (!node->phases)
        return;
    for (guint i = 0; i < RH_PHASES; i++)
        node->phases[i] = json_object_get_uint64(
            rh_expect(reader, rh_item(rh_get(reader, object, "phases", json_type_array), i),
                      json_type_int, "phases"));
    json_object *knowers = rh_get(reader, object, "knowers", json_type_object);
    node->knowers = rh_get_whole(reader, knowers, "total");
    node->most_knowers = rh_get_whole(reader, knowers, "most");
}

static void read_variable(RhReader *reader, json_object *object, RhVariable *variable)
{
    variable->is_number = !json_object_object_get(object, "values");
    if (variable->is_number) {
        variable->least = json_object_get_double(rh_get(reader, object, "min", json_type_double));
        variable->greatest =
            json_object_get_double(rh_get(reader, object, "max", json_type_double));
        return;
    }
    json_object *values = rh_get(reader, object, "values", json_type_array);
    for (gsize i = 0; i < rh_length_of(values); i++)
        if (rh_expect(reader, rh_item(values, i), json_type_string, "values"))
            rh_variable_add_value(variable, json_object_get_string(rh_item(values, i)));
}

static void read_problem(RhReader *reader, json_object *object)
{
    RhProblem problem = {.count = rh_get_count(reader, object),
                         .element = (guint32)rh_get_whole(reader, object, "element"),
                         .tick = rh_get_whole(reader, object, "tick"),
                         .message = (char *)rh_get_text(reader, object, "message")};
    while (problem.kind < RH_PROBLEM_KINDS &&
           !g_str_equal(rh_problem_kind_name(problem.kind), rh_get_text(reader, object, "kind")))
        problem.kind++;
    problem.node =
        troupe_story_node_index(reader->report->story, rh_get_text(reader, object, "node"));
    if (problem.kind == RH_STUCK || problem.kind == RH_FLIP ||
        json_object_object_get(object, "who"))
        problem.who = (char *)rh_get_text(reader, object, "who");
    if (problem.kind == RH_FLIP || problem.kind == RH_LOST_ENDING) {
        const guint other =
            troupe_story_node_index(reader->report->story, rh_get_text(reader, object, "other"));
        if (other < reader->report->nodes->len)
            problem.other = RH_NODE(reader->report, other)->outline.id;
        else
            rh_expect(reader, NULL, json_type_string, "other");
    }
    if (problem.kind < RH_PROBLEM_KINDS)
        rh_report_add_problem(reader->report, &problem);
    else
        rh_expect(reader, NULL, json_type_string, "kind");
}

static void read_runs(RhReader *reader, json_object *root)
{
    RhReport *report = reader->report;
    json_object *seeds = rh_get(reader, root, "seeds", json_type_array);
    for (gsize i = 0; i < rh_length_of(seeds); i++) {
        RhSeeds range = {rh_get_whole(reader, rh_item(seeds, i), "first"),
                         rh_get_whole(reader, rh_item(seeds, i), "runs")};
        report->runs += rh_report_add_seeds(report, range) ? range.count : 0;
    }
    if (report->runs == 0 || report->runs != rh_get_whole(reader, root, "runs"))
        rh_expect(reader, NULL, json_type_int, "runs");

    json_object *lengths = rh_get(reader, root, "lengths", json_type_object);
    report->shortest = rh_get_whole(reader, lengths, "min");
    report->longest = rh_get_whole(reader, lengths, "max");
    report->total_length = rh_get_whole(reader, lengths, "total");
    json_object *ranges = rh_get(reader, lengths, "ranges", json_type_array);
    for (gsize i = 0; i < rh_length_of(ranges); i++)
        report->lengths[rh_length_range(rh_get_whole(reader, rh_item(ranges, i), "from"))] =
            rh_get_whole(reader, rh_item(ranges, i), "runs");

    const char *digits =
        rh_get_text(reader, rh_get(reader, root, "variety", json_type_object), "fingerprints");
    for (gsize left = strlen(digits); left > 0; left -= MIN(left, 16), digits += 16) {
        g_autofree char *one = g_strndup(digits, 16);
        guint64 fingerprint;
        if (left < 16 || !g_ascii_string_to_unsigned(one, 16, 0, G_MAXUINT64, &fingerprint, NULL)) {
            rh_expect(reader, NULL, json_type_string, "fingerprints");
            return;
        }
        rh_report_add_fingerprint(report, fingerprint);
    }
}

static void read_report(RhReader *reader, json_object *root)
{
    RhReport *report = reader->report;
    read_runs(reader, root);
    json_object *endings = rh_get(reader, root, "endings", json_type_object);
    json_object_iter ending;
    if (endings)
        json_object_object_foreachC (endings, ending)
            rh_report_add_outcome(report, ending.key, rh_get_count(reader, ending.val));
    json_object *problems = rh_get(reader, root, "problems", json_type_array);
    for (gsize i = 0; i < rh_length_of(problems); i++)
        read_problem(reader, rh_item(problems, i));
    json_object *variables = rh_get(reader, root, "variables", json_type_object);
    for (guint i = 0; i < report->variables->len; i++)
        read_variable(reader,
                      rh_get(reader, variables, RH_VARIABLE(report, i)->id, json_type_object),
                      RH_VARIABLE(report, i));
    json_object *nodes = rh_get(reader, root, "nodes", json_type_object);
    for (guint i = 0; i < report->nodes->len; i++)
        if (RH_NODE(report, i)->outline.kind != TROUPE_NODE_OTHER)
            read_node(reader,
                      rh_get(reader, nodes, RH_NODE(report, i)->outline.id, json_type_object),
                      RH_NODE(report, i));
    RH_FOR_TALLIES (tally, report, read)
        tally->tallier->read(tally->data, reader,
                             rh_get(reader, root, tally->tallier->name, json_type_object));
}

static gboolean merge_one(RhReport *report, json_object *root, GError **error)
{
    g_autoptr(RhReport) part = rh_report_new_like(report);
    RhReader reader = {part};
    if (!g_str_equal(rh_get_text(&reader, root, "troupe"), "rehearsal"))
        return ed_fail(error, G_IO_ERROR_INVALID_DATA,
                       _("This is not a report from “troupe rehearse --json”."));
    if (rh_get_whole(&reader, root, "format") > RH_REPORT_FORMAT)
        return ed_fail(error, G_IO_ERROR_INVALID_DATA,
                       _("This report is from a newer Troupe. Update this one."));
    if (!g_str_equal(rh_get_text(&reader, root, "story"), report->story_checksum))
        return ed_fail(
            error, G_IO_ERROR_INVALID_DATA,
            _("This report is about another story, or another version of this one. Rehearse again."));
    part->ticks = rh_get_whole(&reader, root, "ticks");
    if (report->runs > 0 && part->ticks != report->ticks)
        return ed_fail(error, G_IO_ERROR_INVALID_DATA,
                       _("The reports were made with different --ticks. Use the same for all."));
    read_report(&reader, root);
    if (reader.refusal)
        return ed_fail(error, G_IO_ERROR_INVALID_DATA, "%s", reader.refusal);
    if (reader.wrong)
        return ed_fail(error, G_IO_ERROR_INVALID_DATA,
                       _("The report's “%s” is missing or wrong. Rehearse again."), reader.wrong);
    report->ticks = part->ticks;
    return rh_report_merge(report, part, error);
}

gboolean rh_report_merge_json(RhReport *report, GBytes *json, GError **error)
{
    gsize size = 0;
    const char *at = g_bytes_get_data(json, &size);
    if (size >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0) {
        at += 3;
        size -= 3;
    }
    if (size == 0 || !g_utf8_validate_len(at, size, NULL))
        return ed_fail(error, G_IO_ERROR_INVALID_DATA,
                       _("The report is empty, or is not in UTF-8."));
    g_autoptr(json_tokener) tokener = json_tokener_new();
    gboolean merged = TRUE;
    /* The tokener takes the white space after a report along with it. */
    for (gsize done = 0; merged && done < size; done += json_tokener_get_parse_end(tokener)) {
        json_tokener_reset(tokener);
        g_autoptr(json_object) root = json_tokener_parse_ex(tokener, at + done, (int)(size - done));
        merged = root ? merge_one(report, root, error)
                      : ed_fail(error, G_IO_ERROR_INVALID_DATA,
                                _("The report is cut off, or is not JSON. Rehearse again."));
    }
    return merged;
}
