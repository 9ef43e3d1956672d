{#-
    Two aliases side by side, as plain data: `subject`, `other`, and `links` as {rows, total}. If `is_one_person`,
    the links are the chain from the one to the other, and `cut` has those whose loss would part them. Otherwise they are those that come nearest to joining them.
-#}
{% macro _comparison(alias, other, limit, search_limit, tenant) %}
    {% set settings = identity_resolution._settings() %}
    {% set search_limit = identity_resolution._whole_number('the argument search_limit', search_limit, 1) %}
    {% set first = identity_resolution._subject('alias', alias, settings, tenant) %}
    {% set second = identity_resolution._subject('other', other, settings, tenant) %}
    {% set found = {
        'subject': first,
        'other': second,
        'is_one_person': first.state == 'known' and first.merged_id == second.merged_id,
        'has_two_accounts': first.canonical_alias_type == second.canonical_alias_type and first.canonical_alias_type in settings.account_types,
        'links': {'rows': [], 'total': 0},
        'cut': [],
    } %}
    {% if found.is_one_person and first.node != second.node %}
        {% do found.update(identity_resolution._joining(first.node, second.node, limit, search_limit)) %}
    {% elif not found.is_one_person and first.alias_id and second.alias_id %}
        {% do found.update(links=identity_resolution._near_misses(first, second, limit)) %}
    {% endif %}
    {% do return(found) %}
{% endmacro %}


{#- The links between two people, and those from each of them to an alias that both are linked to. -#}
{% macro _near_misses(first, second, limit) %}
    {% set query %}
        with first_links as {{ identity_resolution._links_of(first) }},

        second_links as {{ identity_resolution._links_of(second) }}

        select * from first_links
        where far_key in (
            select theirs.node_key from {{ identity_resolution._keys_of(second) }} as theirs
            union all
            select second_links.far_key from second_links
        )
        union all
        select * from second_links
        where far_key in (select first_links.far_key from first_links)
    {% endset %}
    {% do return(identity_resolution._fetch_first(query, identity_resolution._link_order(identity_resolution._settings()), limit)) %}
{% endmacro %}


{#- The chain between two nodes of a person, and what would cut it. -#}
{% macro _joining(start, goal, limit, search_limit) %}
    {% set path = identity_resolution._path(start, goal, search_limit) %}
    {% do return({'links': identity_resolution._chain(path, limit), 'cut': identity_resolution._cut(path, search_limit)}) %}
{% endmacro %}


{#-
    The one path of used links between two aliases of a person. A long one keeps its two ends. Each row has its
    `step`, and `is_reversed` if it is walked from other_alias; a step at an erased alias has nothing more.
-#}
{% macro _chain(path, limit) %}
    {% set steps = [] %}
    {% for key in path[1:] %}
        {% if loop.index0 < limit / 2 or loop.revindex <= limit // 2 %}
            {% do steps.append({'step': loop.index, 'ends': [path[loop.index0], key]}) %}
        {% endif %}
    {% endfor %}
    {% set keys = steps | map(attribute='ends') | sum(start=[]) | unique | join(', ') %}
    {% set links = {} %}
    {% for link in identity_resolution._fetch(
        'select * from ' ~ identity_resolution._built('identity__links')
        ~ ' where is_used and _node_key in (' ~ keys ~ ') and _other_node_key in (' ~ keys ~ ')'
    ) %}
        {% do links.update({
            (link._node_key | string, link._other_node_key | string): dict(link, is_reversed=false),
            (link._other_node_key | string, link._node_key | string): dict(link, is_reversed=true),
        }) %}
    {% endfor %}
    {% for step in steps %}
        {% do step.update(links.get((step.ends[0], step.ends[1]), {})) %}
    {% endfor %}
    {% do return({'rows': steps, 'total': path | length - 1}) %}
{% endmacro %}


{#-
    The keys on the way through a person's tree. The search runs here and not in SQL, where a chain can be deeper
    than any warehouse lets a query recurse.
-#}
{% macro _path(start, goal, search_limit) %}
    {% set query %}
        with {{ identity_resolution._junctions(start, goal, ['used']) }}

        select cast(key_a as {{ dbt.type_string() }}) || ' ' || cast(key_b as {{ dbt.type_string() }}) as pair
        from own_links
        where {{ identity_resolution._is_in('key_a', 'junctions', 'node_key') }} and {{ identity_resolution._is_in('key_b', 'junctions', 'node_key') }}
        limit {{ search_limit + 1 }}
    {% endset %}
    {% set pairs = run_query(query).columns[0].values() %}
    {% if pairs | length > search_limit %}
        {% do identity_resolution._bad_setting(
            'the argument search_limit', search_limit,
            'The two are one person, who has more links than that to search. Raise it, or explain one alias to see the links around it.'
        ) %}
    {% endif %}

    {% set tree = [] %}
    {% for pair in pairs %}
        {% do tree.append(pair.split()) %}
    {% endfor %}
    {% set next_key = identity_resolution._search(tree, [goal]) %}
    {% if start not in next_key %}
        {% do identity_resolution._fail('the tables are from different runs. Run `dbt build --select identity_resolution`.') %}
    {% endif %}
    {% set path = [start] %}
    {% for _ in next_key %}
        {% do path.append(next_key[path[-1]]) if path[-1] != goal %}
    {% endfor %}
    {% do return(path) %}
{% endmacro %}


{#- {key: the key that it was reached from} for all that the `pairs` join to the `starts`, nearest first. -#}
{% macro _search(pairs, starts) %}
    {% set neighbours = {} %}
    {% for a, b in pairs %}
        {% do neighbours.setdefault(a, []).append(b) %}
        {% do neighbours.setdefault(b, []).append(a) %}
    {% endfor %}
    {% set reached = {} %}
    {% for key in starts %}
        {% do reached.update({key: none}) %}
    {% endfor %}
    {% set queue = starts | select('in', neighbours) | list %}
    {#- One turn for each node, since a loop may not walk a list that grows. -#}
    {% for _ in neighbours %}
        {% set step = loop.index0 %}
        {% for neighbour in (neighbours[queue[step]] if step < queue | length else []) %}
            {% if neighbour not in reached %}
                {% do reached.update({neighbour: queue[step]}) %}
                {% do queue.append(neighbour) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(reached) %}
{% endmacro %}


{#-
    Two CTEs: `own_links`, the links of a person with one of the outcomes, and `junctions`, the nodes that a way from `start`
    to `goal` can have. That leaves out the dead ends of one link, which most devices are.
-#}
{% macro _junctions(start, goal, outcomes) -%}
    {%- set aliases = ref('identity_resolution', 'int_identity__aliases').render() -%}
    own_links as (
        select key_a, key_b from {{ ref('identity_resolution', 'int_identity__links').render() }} as links
        where {{ identity_resolution._is_one_of_texts('outcome', outcomes) }} and key_a in (
            select own.node_key from {{ aliases }} as own
            where own.cluster_key in (select asked.cluster_key from {{ aliases }} as asked where asked.node_key = {{ start }})
        )
    ),

    junctions as (
        select node_key
        from (select key_a as node_key from own_links union all select key_b as node_key from own_links) as ends
        group by node_key
        having count(*) > 1 or node_key in ({{ start }}, {{ goal }})
    )
{%- endmacro %}
