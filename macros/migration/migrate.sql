{#-
    Writes what an earlier release stored, and no source can give again, in the present format. `old` has a query in the
    shape of format 2 for each table that is still to do. Nothing is written until it is sure that no row would be lost, and
    the table by which the old format is known goes last, so a run that dies here is simply run again.

    The rows get the fingerprint 0, which no model has. So the run goes on to make each table of days again from them.
-#}
{% macro _migrate(old) %}
    {% set settings = identity_resolution._settings() %}
    {% set stamps = identity_resolution._start_of_time() ~ ' as listed_at, ' ~ identity_resolution._big(0) ~ ' as fingerprint' %}
    {% set tables = {} %}
    {% do tables.update(day_values=identity_resolution._migrated_values(old, stamps)) if old.members and not identity_resolution._beside('int_identity__day_values') %}
    {% do tables.update(person_updates=identity_resolution._migrated_updates(old)) if old.persons and not identity_resolution._beside('int_identity__person_updates') %}
    {% do tables.update(id_history=identity_resolution._migrated_history(old)) if old.history %}
    {% for name in ['details', 'facts'] if old[name] %}
        {% do tables.update({name: 'select %s, is_expired as is_kept, false as is_erased, %s from %s as old_rows' | format(
            (['source_name', 'load_day', 'set_key', 'seen_at'] + old[name].columns) | join(', '), stamps, old[name].rows
        )}) %}
    {% endfor %}
    {% do identity_resolution._check_nothing_is_left_behind('(' ~ tables.facts ~ ')', settings) if old.facts %}

    {% for name, rows in tables.items() %}
        {% do identity_resolution._write_migrated(name, rows) %}
    {% endfor %}
    {% for name in old.unused %}
        {% do identity_resolution._retire(identity_resolution._beside(name)) %}
    {% endfor %}
    {% do identity_resolution._write_migrated('erasures', 'select entry, alias_key, erased_at, %s as _mark from %s as erasures' | format(
        identity_resolution._format_mark(), old.erasures
    )) if old.erasures %}
    {% for name in old.last %}
        {% do identity_resolution._retire(identity_resolution._beside(name)) %}
    {% endfor %}
{% endmacro %}


{% macro _write_migrated(name, rows) %}
    {% set node = graph.nodes.get(identity_resolution._node_id('int_identity__' ~ name)) %}
    {% set path = {'schema': node.schema, 'identifier': node.alias} if node else {'identifier': 'int_identity__' ~ name} %}
    {% set relation = this.incorporate(path=path, type='table') %}
    {% do identity_resolution._drop_leftovers(relation) %}
    {% do identity_resolution._replace_table(relation, rows, role='memory') %}
{% endmacro %}


{% macro _check_nothing_is_left_behind(facts, settings) %}
    {% for name, expired in run_query('select source_name, count(case when is_kept then 1 end) from ' ~ facts ~ ' as facts group by source_name order by 1')
        if name not in settings.accept_loss %}
        {% set entry = settings.sources | selectattr('name', 'eq', name) | first | default(none) %}
        {% if entry and (entry.loaded_at or expired > 0) %}
            {% do identity_resolution._check_nothing_expired(identity_resolution._opened(entry), facts, settings) %}
        {% elif expired > 0 %}
            {% do identity_resolution._refuse_unlisted_source(name, expired) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#- The history's entries of the visitors: lone devices with one entry, whom no other entry names. Their values now say since when they are known. -#}
{% macro _old_visitors(history) -%}
    (
        select alias_id, min(changed_at) as changed_at
        from (
            select alias_id, changed_at, entry_type = 'alias' and ended_at is null and alias_id = merged_id and not is_identified and is_personal and not was_shared as is_lone
            from {{ history }} as history
            union all
            select merged_id, changed_at, false from {{ history }} as history where merged_id <> alias_id
        ) as mentions
        group by alias_id
        having count(*) = 1 and {{ identity_resolution._any('is_lone') }}
    )
{%- endmacro %}


{#- Whether a row of the old persons is a lone device with no trait. -#}
{% macro _was_bare(old) -%}
    (
        persons.alias_count = 1 and persons.device_count = 1 and persons.shared_alias_count = 0
        {{- ' and ' ~ identity_resolution._is_not_in('persons.person_key', old.traits, 'person_key') if old.traits }}
    )
{%- endmacro %}


{% macro _migrated_values(old, stamps) -%}
    {%- set no_text = identity_resolution._null_text() -%}
    {%- set alias_id = identity_resolution._alias_id('members.given_type', 'members.alias') -%}
    select
        members.source_name,
        {{ identity_resolution._date(identity_resolution._no_day()) }} as load_day,
        {{ identity_resolution._date(none) }} as event_date,
        {%- for name in [
            'set_key', 'set_check', 'can_link', 'given_type', 'slot_role', 'is_echo', identity_resolution._raw_column(), 'region',
            'alias', 'status', 'is_usable', 'node_key', 'erased_by',
        ] %}
        members.{{ name }},
        {%- endfor %}
        row_number() over (partition by members.set_key, members._is_gone order by members.given_type, members.alias nulls last) = 1 and not members._is_gone as is_first,
        count(case when coalesce(members.alias, members.erased_by) is not null then 1 end) over (partition by members.set_key) = 1 as is_only,
        case when members.erased_by is not null then members.alias end as stand_in,
        {{ no_text }} as respelled_id,
        nullif(members.alias_key, members.node_key) as respelled_key,
        {{ identity_resolution._date(none) }} as unsettled_day,
        {%- if old.history %}
        {{ 'coalesce(bare.updated_at, visitors.changed_at)' if old.persons else 'visitors.changed_at' }} as visitor_since,
        {%- else %}
        {{ identity_resolution._timestamp(none) }} as visitor_since,
        {%- endif %}
        {{ stamps }}
    from {{ old.members }} as members
    {%- if old.history %}
    left join {{ identity_resolution._old_visitors(old.history) }} as visitors on {{ alias_id }} = visitors.alias_id
    {%- if old.persons %}
    left join (select merged_id, updated_at from {{ old.persons }} as persons where {{ identity_resolution._was_bare(old) }}) as bare on visitors.alias_id = bare.merged_id
    {%- endif %}
    {%- endif %}
    where members.source_name is not null and (not members._is_gone or members.erased_by is not null)
{%- endmacro %}


{% macro _migrated_updates(old) -%}
    select
        merged_id,
        case when {{ identity_resolution._was_bare(old) }} then 0 else digest end as digest,
        updated_at
    from {{ old.persons }} as persons
{%- endmacro %}


{#- Its first and last runs are marked, since the history begins with the one, and knew of every visitor at the other. -#}
{% macro _migrated_history(old) -%}
    {%- set no_text, no_time = identity_resolution._null_text(), identity_resolution._timestamp(none) -%}
    select entry_type, alias_id, merged_id, is_identified, is_personal, was_shared, alias_count, changed_at, ended_at
    from {{ old.history }} as history
    where {{ identity_resolution._is_not_in('history.alias_id', identity_resolution._old_visitors(old.history), 'alias_id') }}
    union all
    select 'run', {{ no_text }}, {{ no_text }}, false, false, false, {{ identity_resolution._big('null') }}, changed_at, {{ no_time }}
    from (
        select min(changed_at) as changed_at from {{ old.history }} as history where entry_type = 'alias'
        union all
        select {{ identity_resolution._run_time(days=-1 / 86400) }}
    ) as runs
    where changed_at is not null
{%- endmacro %}
