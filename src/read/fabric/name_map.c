/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The node name map of infiniband-diags: on each line a GUID and a name, quoted or not. */
#include "read/fabric/fabric.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "util/text.h"
#include "util/xalloc.h"

struct name_map {
    struct strtab guids; /* in decimal */
    struct strtab names;
    struct ints name_of_guid;
    struct ints guids_with_name; /* for each name, the number of GUIDs that have that name */
    struct strbuf key;
};

static void release(struct name_map *map)
{
    strtab_release(&map->guids);
    strtab_release(&map->names);
    free(map->name_of_guid.v);
    free(map->guids_with_name.v);
    strbuf_release(&map->key);
}

/* The GUID as a key of map->guids, valid until the next call. */
static const char *key_of(struct name_map *map, uint64_t guid)
{
    strbuf_truncate(&map->key, 0);
    strbuf_number(&map->key, guid, 0);
    return map->key.data;
}

/* The number of the name that a GUID has, or -1. */
static int find_name(struct name_map *map, uint64_t guid)
{
    int entry = strtab_find(&map->guids, key_of(map, guid));

    return entry < 0 ? -1 : map->name_of_guid.v[entry];
}

static void add_entry(struct name_map *map, uint64_t guid, const char *name)
{
    int number = strtab_add(&map->names, name);

    if (number == map->guids_with_name.n)
        vec_push(&map->guids_with_name, 0);
    map->guids_with_name.v[number]++;
    strtab_add(&map->guids, key_of(map, guid));
    vec_push(&map->name_of_guid, number);
}

/* Cut the name out of the rest of a line, in place. Returns NULL if the name's quote is not
 * closed. */
static const char *cut_name(char *rest)
{
    char *name = rest + strspn(rest, TEXT_BLANKS);
    char *end;

    if (*name == '"') {
        name++;
        end = strchr(name, '"');
    } else {
        end = strchrnul(name, '#');
    }
    if (!end)
        return NULL;
    name[text_trimmed_len(name, (size_t)(end - name))] = '\0';
    return name;
}

/* Returns false if the line is malformed. */
static bool read_entry(struct name_map *map, char *line)
{
    const char *name;
    uint64_t guid;
    char *rest;

    if (!text_is_digit(*line))
        return false;
    guid = strtoull(line, &rest, 0);
    if (!text_is_blank(*rest))
        return false;
    name = cut_name(rest);
    if (!name)
        return false;
    if (find_name(map, guid) >= 0)
        return true; /* the first entry counts, as in ibnetdiscover */
    if (!*name)
        return false;
    add_entry(map, guid, name);
    return true;
}

static bool is_empty(const struct name_map *map)
{
    return map->name_of_guid.n == 0;
}

static int read_map(struct name_map *map, struct input *in, struct error *err)
{
    bool has_title = false;

    for (;;) {
        char *line;
        int rc = input_line(in, &line, err);

        if (rc < 0)
            return -1;
        if (rc == 0)
            break;
        line += strspn(line, TEXT_BLANKS);
        if (!*line || *line == '#')
            continue;
        if (is_empty(map) && !text_is_digit(*line)) {
            has_title = true; /* or a shell's prompt */
        } else if (!read_entry(map, line)) {
            error_format(err, "expected a GUID and a name");
            return input_fail(in, err);
        }
    }
    if (has_title && is_empty(map))
        return error_set(err, "%s: not a node name map: no line starts with a GUID",
                         input_name(in));
    return 0;
}

static void name_devices(struct name_map *map, struct fabric *fabric)
{
    for (int i = 0; i < fabric->devices.n; i++) {
        struct device *device = &fabric->devices.v[i];
        int name = device->guid ? find_name(map, device->guid) : -1;

        if (name < 0)
            continue;
        device->mapped_name = fabric_keep_text(fabric, map->names.strings.v[name]);
        device->mapped_name_is_shared = map->guids_with_name.v[name] > 1;
    }
}

int name_map_apply(struct fabric *fabric, struct input *in, struct error *err)
{
    struct name_map map = { 0 };
    int rc = read_map(&map, in, err);

    if (rc == 0)
        name_devices(&map, fabric);
    release(&map);
    return rc;
}

static const char *find_system_map(void)
{
    static const char *const paths[] = { "/etc/rdma/ib-node-name-map",
                                         "/etc/infiniband-diags/ib-node-name-map" };

    for (int i = 0; i < ARRAY_LEN(paths); i++) {
        if (access(paths[i], R_OK) == 0)
            return paths[i];
    }
    return NULL;
}

int name_map_apply_file(struct fabric *fabric, const char *path, struct error *err)
{
    struct input *in;
    int rc;

    if (!path)
        path = find_system_map();
    if (!path)
        return 0;
    in = input_open(path, err);
    if (!in)
        return -1;
    rc = name_map_apply(fabric, in, err);
    input_close(in);
    return rc;
}
