{#- What the operations share: reading the package's tables, and finding the alias that a user means. -#}

{% macro _built(name) %}
    {% set relation = identity_resolution._ref(name) %}
    {% if not load_relation(relation) %}
        {% do identity_resolution._fail(relation ~ ' does not exist. Run `dbt build --select identity_resolution` first.') %}
    {% endif %}
    {% do return(relation) %}
{% endmacro %}


{#- A query's rows as dicts of plain values. Times and dates become text. -#}
{% macro _fetch(query) %}
    {% set table = run_query(query) %}
    {% set rows = [] %}
    {% for row in table %}
        {% set cells = {} %}
        {% for value in row %}
            {% set name = table.column_names[loop.index0] | lower %}
            {% do cells.update({name:
                value if value is none or value is string
                else value.replace(tzinfo=none).isoformat(' ') if value.tzinfo is defined
                else value.isoformat() if value.isoformat is defined
                else value != 0 if name.startswith('is_')
                else value | int if value == value | int
                else value | float
            }) %}
        {% endfor %}
        {% do rows.append(cells) %}
    {% endfor %}
    {% do return(rows) %}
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
    The alias that `given` names: TYPE:VALUE, a value of any type, or an alias_id. Its `state` is known, rejected,
    erased or unseen. A known one comes with its columns of identity__user_aliases.
-#}
{% macro _subject(argument, given, settings) %}
    {% if not settings.is_on %}
        {% do identity_resolution._bad_setting('identity_sources', none, 'Set it, and run dbt build.') %}
    {% elif given is not string or not given.strip() %}
        {% do identity_resolution._bad_setting(
            'the argument ' ~ argument, given,
            'Give TYPE:VALUE or an alias_id, as text: --args \'{' ~ argument ~ ': "user_id:007"}\'. YAML changes a bare number.'
        ) %}
    {% endif %}
    {% set head, colon, value = given.partition(':') %}
    {% set named = [] %}
    {% for type in settings.types.values() if colon and type.name | lower == head | trim | lower %}
        {% do named.append(type) %}
    {% endfor %}
    {% set readings = identity_resolution._readings(value if named else given, named or settings.types.values() | list, settings) %}
    {% if modules.re.fullmatch('[0-9a-f]{32}', given | trim | lower) %}
        {% do readings.append({'alias_id': given | trim | lower, 'alias_type': none, 'alias': none}) %}
    {% endif %}

    {% set found = identity_resolution._look_up(readings | map(attribute='alias_id') | select | list, settings) %}
    {% for reading in readings if reading.status == 'erased' %}
        {% do found.append({'state': 'erased'}) %}
    {% endfor %}
    {% if found | length > 1 %}
        {% do identity_resolution._bad_setting(
            'the argument ' ~ argument, given,
            'It names several aliases. Put its type in front, as TYPE:VALUE. Found as: '
            ~ found | map(attribute='alias_type', default='an erased alias') | sort | join(', ') ~ '.'
        ) %}
    {% endif %}
    {% set subject = {}.fromkeys([
        'alias_id', 'alias_type', 'alias', 'reason', 'merged_id', 'canonical_alias', 'canonical_alias_type', 'is_identified', 'is_shared',
    ]) %}
    {% if found %}
        {% do subject.update(found[0]) %}
    {% elif named %}
        {% do subject.update(state='unseen', alias_type=named[0].name, alias=readings[0].alias or value, reason=readings[0].status) %}
    {% else %}
        {% do subject.update(state='unseen', alias=given) %}
    {% endif %}
    {% do return(subject) %}
{% endmacro %}


{#- A value cleaned as each of the types, by the code that cleans the sources. -#}
{% macro _readings(value, types, settings) %}
    {% for name in ['identity__user_aliases', 'identity__placeholders'] + (['int_identity__listed_values'] if settings.has_lists else []) %}
        {% do identity_resolution._built(name) %}
    {% endfor %}
    {% set given %}
        (
            {%- for type in types %}
            select
                '{{ type.name }}' as alias_type,
                {{ type.strength }} as strength_1,
                {{ identity_resolution._as_text('cast(' ~ identity_resolution._literal(value) ~ ' as ' ~ dbt.type_string() ~ ')') }} as raw_1
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as given
    {% endset %}
    {% set query %}
        select
            alias_type,
            alias_1 as alias,
            nullif(status_1, 'allowed') as status,
            {{ identity_resolution._alias_id('strength_1', 'alias_1', settings) }} as alias_id
        from ({{ identity_resolution._cleaned(given, ['alias_type'], [types], settings) }}) as cleaned
    {% endset %}
    {% do return(identity_resolution._fetch(query)) %}
{% endmacro %}


{#- Those of the ids that are known, rejected or erased. -#}
{% macro _look_up(alias_ids, settings) %}
    {% set ids = "('" ~ alias_ids | join("', '") ~ "')" %}
    {% set rejected_id = identity_resolution._md5("alias_type || ':' || alias") %}
    {% set queries = {
        'known': 'select * from ' ~ identity_resolution._built('identity__user_aliases') ~ ' where alias_id in ' ~ ids,
        'rejected': 'select ' ~ rejected_id ~ ' as alias_id, rejected.* from ' ~ identity_resolution._built('identity__rejected_aliases')
            ~ ' as rejected where ' ~ rejected_id ~ ' in ' ~ ids,
    } %}
    {% if settings.has_overrides and alias_ids %}
        {% do queries.update({'erased': 'select action from ' ~ identity_resolution._built('int_identity__listed_values')
            ~ " where action = 'erase' and entry = " ~ identity_resolution._stand_in("'" ~ alias_ids[-1] ~ "'")}) %}
    {% endif %}
    {% set found = [] %}
    {% for state, query in queries.items() %}
        {% for row in identity_resolution._fetch(query) %}
            {% do found.append(dict(row, state=state)) %}
        {% endfor %}
    {% endfor %}
    {% do return(found) %}
{% endmacro %}


{#- The keys of a subject's person's aliases, as a subquery. A too-common value has links, but no person. -#}
{% macro _keys_of(subject) -%}
    {%- if subject.state == 'known' -%}
        (select own._alias_key as alias_key from {{ identity_resolution._built('identity__user_aliases') }} as own where own.merged_id = '{{ subject.merged_id }}')
    {%- else -%}
        (select own.alias_key from {{ identity_resolution._built('int_identity__too_common') }} as own where own.alias_id = '{{ subject.alias_id }}')
    {%- endif -%}
{%- endmacro %}


{#- The links with an end in a subject's person, and `far_key`: the end outside it, if there is one. -#}
{% macro _links_of(subject) -%}
    (
        select
            links.*,
            case when own_a.alias_key is null then links._alias_key when own_b.alias_key is null then links._other_alias_key end as far_key
        from {{ identity_resolution._built('identity__links') }} as links
        left join {{ identity_resolution._keys_of(subject) }} as own_a on links._alias_key = own_a.alias_key
        left join {{ identity_resolution._keys_of(subject) }} as own_b on links._other_alias_key = own_b.alias_key
        where own_a.alias_key is not null or own_b.alias_key is not null
    )
{%- endmacro %}
