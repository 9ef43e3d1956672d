{#- What the operations share: reading the package's tables, and finding the alias that a user means. -#}

{% macro _built(name) %}
    {% set relation = ref('identity_resolution', name) %}
    {% if not load_relation(relation) %}
        {% do identity_resolution._fail(relation ~ ' does not exist. Run `dbt build --select identity_resolution` first.') %}
    {% endif %}
    {% do return(relation) %}
{% endmacro %}


{#- {rows, total}: the first rows of a query, or of each of its groups, and how many there are in all. -#}
{% macro _fetch_first(query, order, limit, group=none) %}
    {% set partition = 'partition by ' ~ group if group else '' %}
    {% set rows = identity_resolution._fetch(
        'select * from (select found.*, count(*) over () as total, count(*) over (' ~ partition ~ ') as group_total, '
        ~ 'row_number() over (' ~ partition ~ ' order by ' ~ order ~ ') as place from (' ~ query ~ ') as found) as placed '
        ~ 'where place <= ' ~ limit ~ ' order by ' ~ order
    ) %}
    {% do return({'rows': rows, 'total': rows[0].total if rows else 0}) %}
{% endmacro %}


{#-
    The alias that `given` names: TYPE:VALUE, a value of any type, an alias_id, or a short id as the report shows it.
    Its `state` is known, rejected, erased or unseen. A known one comes with its columns of identity__user_aliases.
-#}
{% macro _subject(argument, given, settings, tenant) %}
    {% do identity_resolution._check_is_on(settings) %}
    {% if given is not string or not given.strip() %}
        {% do identity_resolution._bad_setting(
            'the argument ' ~ argument, given,
            'Give TYPE:VALUE or an alias_id, as text: --args \'{' ~ argument ~ ': "user_id:007"}\'. YAML changes a bare number.'
        ) %}
    {% endif %}
    {% set text = given | trim | lower %}
    {% set is_id = modules.re.fullmatch('[0-9a-f]{32}', text) %}
    {% set short_id = modules.re.fullmatch('id:([0-9a-f]{8,32})', text) %}
    {% if tenant is not none and (tenant is not string or not identity_resolution._has_tenants()) %}
        {% do identity_resolution._bad_setting('the argument tenant', tenant, 'It is for sources with a tenant, and must be text. YAML changes a bare number.') %}
    {% elif tenant is none and identity_resolution._has_tenants() and not (is_id or short_id) %}
        {% do identity_resolution._bad_setting('the argument tenant', none, 'A value names an alias only within a tenant. Give its tenant, or an alias_id.') %}
    {% endif %}
    {% set head, colon, value = given.partition(':') %}
    {% set named = [] %}
    {% for type in settings.types.values() if colon and type.name | lower == head | trim | lower %}
        {% do named.append(type) %}
    {% endfor %}
    {% set readings = identity_resolution._readings(value if named else given, named or settings.types.values() | list, tenant, settings) %}
    {% if is_id %}
        {% do readings.append({'alias_id': text, 'node_id': text, 'alias_type': none, 'alias': none}) %}
    {% endif %}

    {% set found = identity_resolution._look_up(readings) %}
    {% if short_id and not found %}
        {% set found = identity_resolution._look_up(identity_resolution._readings_of_short_id(argument, short_id.group(1))) %}
    {% endif %}
    {% if found | length > 1 %}
        {% do identity_resolution._bad_setting(
            'the argument ' ~ argument, given,
            'It names several aliases. Put its type in front, as TYPE:VALUE. Found as: '
            ~ found | map(attribute='alias_type', default='an erased alias') | sort | join(', ') ~ '.'
        ) %}
    {% endif %}
    {% set subject = {} %}
    {% for name in ['alias_id', 'alias_type', 'alias', 'reason', 'merged_id', 'canonical_alias', 'canonical_alias_type', 'is_identified', 'is_shared'] %}
        {% do subject.update({name: none}) %}
    {% endfor %}
    {% if found %}
        {% do subject.update(found[0]) %}
    {% elif named %}
        {% do subject.update(state='unseen', alias_type=named[0].name, alias=readings[0].alias or value, reason=readings[0].status) %}
    {% else %}
        {% do subject.update(state='unseen', alias=given) %}
    {% endif %}
    {% do return(subject) %}
{% endmacro %}


{% macro _refuse_unseen_alias() %}
    {% do identity_resolution._fail('no source had that alias at the last build. Check its type and spelling, or run dbt build first.') %}
{% endmacro %}


{#- The one alias_id that starts so, as a reading. -#}
{% macro _readings_of_short_id(argument, start) %}
    {% set query %}
        select alias_id from (
            select alias_id from {{ identity_resolution._built('identity__user_aliases') }}
            union distinct
            select {{ identity_resolution._alias_id('alias_type', 'alias') }} from {{ identity_resolution._built('identity__rejected_aliases') }}
        ) as ids
        where alias_id like '{{ start }}%'
        order by alias_id
        limit 10
    {% endset %}
    {% set ids = run_query(query).columns[0].values() | list %}
    {% if ids | length > 1 %}
        {% do identity_resolution._bad_setting('the argument ' ~ argument, 'id:' ~ start, 'Several ids start so. Give one of: ' ~ ids | join(', ') ~ '.') %}
    {% endif %}
    {% do return([{'alias_id': ids[0], 'node_id': ids[0]}] if ids else []) %}
{% endmacro %}


{#- A value cleaned as each of the types, by the code that cleans the sources. -#}
{% macro _readings(value, types, tenant, settings) %}
    {% do identity_resolution._built('identity__user_aliases') %}
    {% set query %}
        with given as (
            {%- for type in types %}
            select
                1 as asked,
                {%- if identity_resolution._has_tenants() %}
                cast({{ 'null' if tenant is none else identity_resolution._literal(tenant) }} as {{ identity_resolution._text_type() }}) as tenant,
                {%- endif %}
                cast('{{ type.name }}' as {{ dbt.type_string() }}) as alias_type,
                {{ identity_resolution._as_text('cast(' ~ identity_resolution._literal(value) ~ ' as ' ~ identity_resolution._text_type() ~ ')') }} as raw_text,
                {{ identity_resolution._null_text() }} as region
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ),

        cleaned as ({{ identity_resolution._cleaned('given', ['asked'], types, settings, identity_resolution._listed_overrides(settings)) }})

        select alias_type, alias, nullif(status, 'allowed') as status, alias_id, node_id from ({{ identity_resolution._with_ids('cleaned') }}) as with_ids
    {% endset %}
    {% do return(identity_resolution._fetch(query)) %}
{% endmacro %}


{#- Those of the readings that are known, rejected or erased. A spelling that no source has finds the one that it is of. -#}
{% macro _look_up(readings) %}
    {% set ids = (readings | map(attribute='alias_id') | list + readings | map(attribute='node_id') | list) | select | unique | list %}
    {% set aliases = ref('identity_resolution', 'int_identity__aliases').render() %}
    {% set rejected_id = identity_resolution._alias_id('alias_type', 'alias') %}
    {% set stand_ins = [] %}
    {% for id in ids %}
        {% do stand_ins.append('erased:' ~ local_md5('erased:' ~ id)) %}
    {% endfor %}
    {% set main_ids = run_query(
        'select alias_id from ' ~ aliases ~ ' where is_main and ' ~ identity_resolution._is_one_of_texts('node_id', ids)
    ).columns[0].values() | list %}

    {% set known = identity_resolution._fetch(
        'select *, cast(_node_key as ' ~ dbt.type_string() ~ ') as node from ' ~ identity_resolution._built('identity__user_aliases')
        ~ ' where ' ~ identity_resolution._is_one_of_texts('alias_id', ids + main_ids)
        ~ ' order by case when ' ~ identity_resolution._is_one_of_texts('alias_id', readings | map(attribute='alias_id') | select | list) ~ ' then 0 else 1 end'
    ) %}
    {% set rejected = identity_resolution._fetch(
        'select ' ~ rejected_id ~ ' as alias_id, rejected.* from ' ~ identity_resolution._built('identity__rejected_aliases')
        ~ ' as rejected where ' ~ identity_resolution._is_one_of_texts(rejected_id, ids)
    ) %}
    {% set erased = identity_resolution._fetch(
        'select 1 as found from ' ~ ref('identity_resolution', 'int_identity__erasures').render() ~ ' as erasures where ' ~ identity_resolution._is_one_of_texts('entry', stand_ins)
        ~ ' union all select 1 from ' ~ aliases ~ ' as aliases where is_erased and ' ~ identity_resolution._is_one_of_texts('alias', stand_ins)
    ) %}
    {% set found = [] %}
    {% for state, rows in [('known', known | unique(attribute='node')), ('rejected', rejected | unique(attribute='alias_type')), ('erased', erased[:1])] %}
        {% for row in rows %}
            {% do found.append(dict(row, state=state)) %}
        {% endfor %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{#- The nodes of a subject's person, as a subquery. A too-common value has links, but no person. -#}
{% macro _keys_of(subject) -%}
    (
        select distinct own.node_key from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as own
        where not own.is_erased and own.{{ 'merged_id' if subject.state == 'known' else 'alias_id' }} = '{{ subject.merged_id or subject.alias_id }}'
    )
{%- endmacro %}


{#- The links with an end in a subject's person, and `far_key`: the end outside it, if there is one. -#}
{% macro _links_of(subject) -%}
    (
        select
            links.*,
            case when own_a.node_key is null then links._node_key when own_b.node_key is null then links._other_node_key end as far_key
        from {{ identity_resolution._built('identity__links') }} as links
        left join {{ identity_resolution._keys_of(subject) }} as own_a on links._node_key = own_a.node_key
        left join {{ identity_resolution._keys_of(subject) }} as own_b on links._other_node_key = own_b.node_key
        where own_a.node_key is not null or own_b.node_key is not null
    )
{%- endmacro %}


{#- A person's aliases, and those that they once had. One may be somebody else's too without any sighting to show it. -#}
{% macro _erasable(subject) -%}
    select
        aliases.alias_id,
        aliases.alias_type,
        aliases._node_key as node_key,
        aliases.is_shared or contested.node_key is not null as is_kept
    from {{ identity_resolution._built('identity__user_aliases') }} as aliases
    left join (
        select distinct links._other_node_key as node_key
        from {{ identity_resolution._links_of(subject) }} as links
        where
            links.far_key = links._node_key and links.alias_type <> links.other_alias_type
            and (links.outcome in ('no_evidence', 'different_people') or links._other_node_key in (
                select crowded.node_key from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as crowded where crowded.is_crowded
            ))
            and links.outcome not in ('unlinked', 'too_common', 'echo')
    ) as contested on aliases._node_key = contested.node_key
    where aliases.merged_id = '{{ subject.merged_id }}'
    {%- if load_relation(ref('identity_resolution', 'int_identity__id_history')) %}
    union all
    select alias_id, null, null, false from {{ ref('identity_resolution', 'int_identity__id_history').render() }} as history
    where entry_type = 'gone' and ended_at is null and not was_shared and merged_id = '{{ subject.merged_id }}'
    {%- endif %}
{%- endmacro %}


{#- Nearly the order in which links are taken, for showing them. -#}
{% macro _link_order(settings) -%}
    case when is_override then 0 else 1 end, {{ identity_resolution._type_strength('alias_type', settings) }}, {{ identity_resolution._type_strength('other_alias_type', settings) }},
    first_seen_at nulls last, alias, other_alias
{%- endmacro %}
