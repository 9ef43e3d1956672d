{#- The parts of int_identity__members that vary with the sources. -#}

{#- The stored column with a value as its source has it. Redshift reserves the word. -#}
{% macro _raw_column() -%}
    {{ identity_resolution._output_name('raw') }}
{%- endmacro %}


{#- The raw values of the sets that the sources have on the due days, and on a rebuild those of the `link` overrides. -#}
{% macro _read_values(sources, days, settings) -%}
    {%- for source in sources %}
    {%- set columns = identity_resolution._set_columns(source) %}
    {%- set parts = identity_resolution._set_parts(source) %}
    {%- set sets %}
        (
            select
                *,
                {{ identity_resolution._key(parts, settings) }} as set_key,
                {{ identity_resolution._hash(["'check ' || " ~ identity_resolution._joined(parts)]) }} as set_check
            from (
                select distinct * from {{ identity_resolution._source_rows(source, columns, days if days is none else days.get(source.name, [])) }} as source_rows
            ) as distinct_rows
            {{ identity_resolution._fence() }}
        )
    {%- endset %}
    {{ identity_resolution._unpivoted(sets, source.slots, {
        'set_key': 'set_key',
        'set_check': 'set_check',
        'source_name': identity_resolution._literal(source.name),
        'can_link': 'can_link',
        'given_type': identity_resolution._by_slot(source.slots | map(attribute='given') | list),
        'slot_role': identity_resolution._by_slot(source.slots | map(attribute='role') | list),
        'is_echo': identity_resolution._is_echo(source.slots),
        'region': 'region',
    }) }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
    {%- if settings.has_overrides %}
    union all
    select distinct
        {{ identity_resolution._key(['pair'], settings) }}, {{ identity_resolution._hash(["'check ' || pair"]) }}, {{ identity_resolution._null_text() }}, true, alias_type, {{ identity_resolution._null_text() }}, false, region, raw_text, false
    from ({{ identity_resolution._override_ends(['link'] if days is none else [], settings) }}) as ends
    {%- endif %}
{%- endmacro %}


{#- `dbt run` loads no seed, so the list may be missing, or that of an earlier release. -#}
{% macro _placeholder_count() %}
    {% set seed = ref('identity_resolution', 'identity__placeholders') %}
    {% set count = run_query('select count(*) from ' ~ seed.render())[0][0] if execute and load_relation(seed) else 0 %}
    {% if not count and identity_resolution._is_building() and not flags.EMPTY %}
        {% do identity_resolution._fail('the seed identity__placeholders is not loaded. Run `dbt seed --select identity_resolution` once, or use `dbt build`.') %}
    {% endif %}
    {% do return(count | int) %}
{% endmacro %}


{#- Whether the slot is an account that only repeats a cookie or an email of its row. -#}
{% macro _is_echo(slots) -%}
    coalesce(case
        {%- for slot in slots %}
        {%- set number = loop.index %}
        {%- for other in slots %}
        {%- if slot.type.kind == 'account' and not slot.role and not other.role and (other.type.kind == 'device' or other.type.normalize == 'email') %}
        when slot = {{ number }} and lower(trim(raw_{{ number }})) = lower(trim(raw_{{ loop.index }})) then true
        {%- endif %}
        {%- endfor %}
        {%- endfor %}
        when false then false
    end, false)
{%- endmacro %}


{#- A value's alias type under its source's namespace. Null if the source no longer has that identifier. -#}
{% macro _alias_type_now(sources) -%}
    case
        when source_name is null then given_type
        {%- for source in sources %}
        when source_name = {{ identity_resolution._literal(source.name) }} then case given_type
            {%- for slot in source.slots | unique(attribute='given', case_sensitive=true) %} when '{{ slot.given }}' then '{{ slot.type.name }}'{% endfor %} end
        {%- endfor %}
    end
{%- endmacro %}


{% macro _region_now(sources) -%}
    case
        {%- for source in sources if source.region_code %}
        when source_name = {{ identity_resolution._literal(source.name) }} then '{{ source.region_code }}'
        {%- endfor %}
        when true then region
    end
{%- endmacro %}


{#-
    CTEs that end in `unchosen`, for sources of alias calls. A previous_id is a user id where some source has it as
    one and none has it as a cookie. Otherwise it is a cookie, which can merge no two accounts.
-#}
{% macro _unchosen_roles(members, others) -%}
    known_nodes as (
        select distinct node_key
        from (
            select node_key, slot_role, is_usable from {{ members }}
            {%- if others %}
            union all
            select node_key, slot_role, is_usable from {{ others }} as others
            {%- endif %}
        ) as all_values
        where slot_role is null and is_usable and node_key in (select calls.node_key from {{ members }} as calls where calls.slot_role is not null)
    ),

    unchosen as (
        select
            calls.set_key,
            case
                when {{ identity_resolution._any("calls.slot_role = 'user' and known_nodes.node_key is not null") }}
                    and not {{ identity_resolution._any("calls.slot_role = 'cookie' and known_nodes.node_key is not null") }} then 'cookie'
                else 'user'
            end as slot_role
        from {{ members }} as calls
        left join known_nodes on calls.node_key = known_nodes.node_key
        where calls.slot_role is not null
        group by calls.set_key
    ),
{%- endmacro %}
