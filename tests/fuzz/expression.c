/* Any text as an expression and as a line: parsed alone, then checked and evaluated in each sort of
 * place that a story has for one. It plays as a draft, so the places that it does not suit drop
 * out. */
#include <json.h>
#include <string.h>

#include "fuzz.h"

/* Each @ is where the text goes, and ' stands for ". */
static const char pattern[] =
    "{'troupe':'export','format':1,'records':["
    "{'element':'variable','id':'n','value':'3','min':-9,'max':1e300},"
    "{'element':'variable','id':'b','type':'bool'},"
    "{'element':'variable','id':'t','type':'text','value':'text'},"
    "{'element':'variable','id':'mood','type':'text','values':'calm wild'},"
    "{'element':'variable','id':'c','type':'character'},"
    "{'element':'kind','id':'folk','tree':'day','children':[{'element':'attribute','id':'a',"
    "'value':'0.5'},{'element':'relation','id':'r'},{'element':'has','info':'news'},"
    "{'element':'senses','children':[{'element':'watch','when':@},{'element':'cone','range':5}]},"
    "{'element':'body','exposure':@},{'element':'learning','desires':'want','senses':@}]},"
    "{'element':'stage','light':@},{'element':'event','id':'plan'},"
    "{'element':'desire','id':'want','event':'plan','where':@,'traits':'a','children':["
    "{'element':'source','name':'s','is':@}]},"
    "{'element':'kind','id':'thing','prop':true},"
    "{'element':'character','id':'al','kind':'folk'},"
    "{'element':'character','id':'bo','kind':'folk','player':true},"
    "{'element':'character','id':'box','kind':'thing'},"
    "{'element':'info','id':'news','role':'notion','children':[{'element':'each','name':'of'}]},"
    "{'element':'function','id':'twice','expr':'v * 2','children':[{'element':'arg','name':'v'}]},"
    "{'element':'function','id':'ask','returns':'text','children':[{'element':'arg','name':'w'}]},"
    "{'element':'function','id':'formula','expr':@},"
    "{'element':'tree','id':'day','root':'top'},"
    "{'element':'decision','id':'top','children':[{'element':'link','ref':'act'},"
    "{'element':'link','ref':'idle','when':@},{'element':'link','ref':'idle','weight':@},"
    "{'element':'link','ref':'aim'}]},"
    "{'element':'action','id':'idle'},"
    "{'element':'action','id':'aim','takes':@,'children':[{'element':'each','name':'q','within':@}]},"
    "{'element':'action','id':'act','target':'p','children':[{'element':'each','name':'p'},"
    "{'element':'say','text':@},{'element':'set','name':'n','to':@},"
    "{'element':'set','name':'b','to':@},{'element':'set','name':'t','to':@},"
    "{'element':'set','name':'mood','to':@},{'element':'set','name':'c','to':@},"
    "{'element':'call','expr':@},"
    "{'element':'add','name':@,'by':'1'},{'element':'move','toward':'box','by':@},"
    "{'element':'narrate','text':'{n} {t} {c}'},{'element':'narrate','text':'{formula()}'}]}]}";

static void check_syntax(const TroupeSyntax *syntax, size_t size)
{
    REQUIRE((size_t)syntax->start + syntax->length <= size);
    uint32_t count = 0;
    for (const TroupeSyntax *child = syntax->first; child; child = child->next, count++) {
        REQUIRE(child->depth <= TROUPE_MAX_EXPRESSION_DEPTH);
        check_syntax(child, size);
    }
    REQUIRE(count == syntax->child_count);
}

static void check_parse(TroupeParse *parse, size_t size)
{
    REQUIRE(parse);
    if (troupe_parse_root(parse))
        check_syntax(troupe_parse_root(parse), size);
    troupe_parse_free(parse);
}

static void play_with(const char *quoted)
{
    char *json = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&json, &size);
    REQUIRE(stream);
    for (const char *at = pattern; *at; at++) {
        if (*at == '@')
            fputs(quoted, stream);
        else
            fputc(*at == '\'' ? '"' : *at, stream);
    }
    fclose(stream);
    TroupeStory *story = fuzz_load(json, size);
    TroupeWorld *world = fuzz_world(story, true);
    REQUIRE(world || strcmp(quoted, "\"1\"") != 0);
    if (world)
        fuzz_play(world, 12);
    troupe_world_free(world);
    troupe_story_free(story);
    free(json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *source = strndup((const char *)data, size);
    REQUIRE(source);
    check_parse(troupe_parse_expression(source), strlen(source));
    check_parse(troupe_parse_line(source), strlen(source));
    json_object *text = json_object_new_string(source);
    play_with(json_object_to_json_string(text));
    json_object_put(text);
    free(source);
    return 0;
}
