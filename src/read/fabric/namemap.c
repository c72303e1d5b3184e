/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The node name map of infiniband-diags: on each line a GUID and a name, quoted or not. */
#include "read/fabric/fabric.h"

#include <stdlib.h>
#include <string.h>

#include "util/text.h"

struct map {
    struct strtab guids, names;
    struct ints name_of, uses; /* for each GUID; for each name */
    struct strbuf key;
};

static const char *key_of(struct map *map, uint64_t guid)
{
    strbuf_truncate(&map->key, 0);
    strbuf_number(&map->key, guid, 0);
    return map->key.data;
}

static bool read_entry(struct map *map, char *line)
{
    char *name, *end;
    uint64_t guid = strtoull(line, &name, 0);
    int number;

    if (!text_is_blank(*name))
        return false;
    name += strspn(name, TEXT_BLANKS);
    end = *name == '"' ? strchr(++name, '"') : strchrnul(name, '#');
    if (!end)
        return false;
    while (end > name && text_is_blank(end[-1]))
        end--;
    *end = '\0';
    if (strtab_add(&map->guids, key_of(map, guid)) < map->name_of.n)
        return true; /* the first entry counts, as it does for ibnetdiscover */
    number = strtab_add(&map->names, name);
    if (number == map->uses.n)
        vec_push(&map->uses, 0);
    map->uses.v[number]++;
    vec_push(&map->name_of, number);
    return *name;
}

static void apply(struct map *map, struct fabric *fabric)
{
    for (int i = 0; i < fabric->devices.n; i++) {
        struct device *device = &fabric->devices.v[i];
        int entry = device->guid ? strtab_find(&map->guids, key_of(map, device->guid)) : -1;

        if (entry >= 0 && entry < map->name_of.n) {
            int name = map->name_of.v[entry];

            device->mapped_name = strtab_intern(&fabric->strings, map->names.strings.v[name]);
            device->mapped_twice = map->uses.v[name] > 1;
        }
    }
}

int fabric_name_map_read(struct fabric *fabric, struct input *in, struct error *err)
{
    struct map map = { 0 };
    bool has_text = false;
    char *line;
    int rc;

    while ((rc = input_line(in, &line, err)) > 0) {
        line += strspn(line, TEXT_BLANKS);
        if (!*line || *line == '#')
            continue;
        has_text = true;
        if (!text_is_digit(*line) && map.name_of.n == 0)
            continue; /* a prompt or a title */
        if (!text_is_digit(*line) || !read_entry(&map, line)) {
            error_format(err, "expected a GUID and a name");
            rc = input_fail(in, err);
            break;
        }
    }
    if (rc == 0 && has_text && map.name_of.n == 0)
        rc = error_set(err, "%s: not a node name map: no line starts with a GUID", input_name(in));
    if (rc == 0)
        apply(&map, fabric);
    strtab_release(&map.guids);
    strtab_release(&map.names);
    strbuf_release(&map.key);
    free(map.name_of.v);
    free(map.uses.v);
    return rc;
}
