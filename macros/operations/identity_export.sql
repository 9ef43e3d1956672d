{#- Prints all that the package holds of one person, as JSON, and changes nothing. See _operations.yml. -#}
{% macro identity_export(alias=none, guessed_events=false, tenant=none) %}
    {% do identity_resolution._check_choice('the argument guessed_events', guessed_events, [true, false]) %}
    {% set settings = identity_resolution._settings() %}
    {% set subject = identity_resolution._subject('alias', alias, settings, tenant) %}
    {% set export = {} %}
    {% if subject.state == 'erased' %}
        {% do identity_resolution._fail('that alias was erased, so it leads to no person.') %}
    {% elif subject.state == 'unseen' %}
        {% do identity_resolution._refuse_unseen_alias() %}
    {% elif subject.state == 'rejected' %}
        {% do export.update(rejected_aliases=identity_resolution._exported_rows(
            identity_resolution._built('identity__rejected_aliases'), identity_resolution._alias_id('alias_type', 'alias') ~ " = '" ~ subject.alias_id ~ "'"
        )) %}
    {% else %}
        {% set own = '(select alias_id from (' ~ identity_resolution._erasable(subject) ~ ') as theirs where not is_kept)' %}
        {% if not run_query('select 1 as found from ' ~ own ~ " as own where alias_id = '" ~ subject.alias_id ~ "'") | length %}
            {% do identity_resolution._fail(
                'several people share that alias, so it does not say whose data to give. Give one that is theirs alone; identity_explain lists the people.'
            ) %}
        {% endif %}
        {% for name, condition in identity_resolution._export_conditions(subject, own, guessed_events, settings).items() %}
            {% do export.update({'members' if name == 'int_identity__day_values' else name.partition('__')[2]: identity_resolution._exported_rows(identity_resolution._built(name), condition)}) %}
        {% endfor %}
        {% if settings.has_events and not guessed_events %}
            {% do export.update(guessed_events_left_out=run_query(
                'select count(*) as events from ' ~ identity_resolution._built('identity__events_stitched')
                ~ " where merged_id = '" ~ subject.merged_id ~ "' and " ~ identity_resolution._is_guessed()
            )[0][0] | int) %}
        {% endif %}
    {% endif %}
    {% do identity_resolution._print_unlogged([export | tojson(indent=2)]) %}
{% endmacro %}


{#- Such an event was on a shared device, and may be another user's. -#}
{% macro _is_guessed() -%}
    resolution in ('time_window', 'last_person')
{%- endmacro %}


{#-
    {model: the condition for the person's rows}. Besides those named here, it has every output with a merged_id and
    every table of days with a set_key, so that a new table or column is exported without a change here. The review names other people.
-#}
{% macro _export_conditions(subject, own, guessed_events, settings) %}
    {% set is_theirs = "merged_id = '" ~ subject.merged_id ~ "'" %}
    {% set in_their_sets = identity_resolution._is_in('set_key', identity_resolution._sets_of(subject)) %}
    {% set shown = '(select alias_id from ' ~ identity_resolution._built('identity__user_aliases') ~ ' where is_shared or ' ~ is_theirs ~ ')' %}
    {% set named = {
        'identity__links': '(%s or %s) and %s and %s and (is_used or score is null)' | format(
            identity_resolution._is_in('alias_id', own), identity_resolution._is_in('other_alias_id', own, 'alias_id'),
            identity_resolution._is_in('alias_id', shown), identity_resolution._is_in('other_alias_id', shown, 'alias_id'),
        ),
        'identity__events_stitched': is_theirs ~ ('' if guessed_events else ' and not ' ~ identity_resolution._is_guessed()),
        'int_identity__facts': in_their_sets ~ ' and not ' ~ identity_resolution._is_one_of_texts('source_name', settings.event_sources | map(attribute='name') | list),
        'int_identity__id_history': identity_resolution._is_in('alias_id', own),
    } %}

    {% set conditions = {} %}
    {% for node in graph.nodes.values() if node.unique_id == identity_resolution._node_id(node.name) and node.name != 'identity__review' %}
        {% set is_output = node.name.startswith('identity__') %}
        {% set is_stored = identity_resolution._role(node.unique_id) == 'days' or node.name in named %}
        {% set relation = identity_resolution._built(node.name) if is_stored else load_relation(ref('identity_resolution', node.name)) if is_output else none %}
        {% set columns = identity_resolution._lowered_columns(relation) if relation else {} %}
        {% if node.name in named %}
            {% do conditions.update({node.name: named[node.name]}) %}
        {% elif is_output and 'merged_id' in columns and 'other_merged_id' not in columns %}
            {% do conditions.update({node.name: is_theirs}) %}
        {% elif is_stored and 'set_key' in columns %}
            {% do conditions.update({node.name: in_their_sets}) %}
        {% endif %}
    {% endfor %}
    {% do return(conditions) %}
{% endmacro %}


{#- The sets that are surely a person's: those that their events would be `direct` or `stitched` by, with no window asked. -#}
{% macro _sets_of(subject) -%}
    {%- set members = ref('identity_resolution', 'int_identity__members').render() -%}
    {%- set aliases = ref('identity_resolution', 'int_identity__aliases').render() -%}
    {%- set their_values -%}
        (
            select
                members.set_key,
                members.place,
                members.alias_key,
                case when shared.node_key is null and not aliases.is_device then 0 else 1 end as tier,
                case when shared.node_key is null and not aliases.is_erased then aliases.merged_id end as merged_id
            from {{ members }} as members
            inner join {{ aliases }} as aliases on members.alias_key = aliases.alias_key and aliases.rejection is null
            left join (select distinct node_key from {{ ref('identity_resolution', 'int_identity__windows').render() }}) as shared on aliases.node_key = shared.node_key
            where members.is_usable and members.set_key in (
                select own.set_key from {{ members }} as own where {{ identity_resolution._is_in('own.node_key', identity_resolution._keys_of(subject)) }}
            )
        ) as their_values
    {%- endset -%}
    (
        select set_key
        from ({{ identity_resolution._first_rows(their_values, ['set_key'], ['tier', 'place', 'alias_key'], ['merged_id']) }}) as deciding
        where merged_id = '{{ subject.merged_id }}'
        union all
        select set_key from {{ ref('identity_resolution', 'int_identity__day_values').render() }} where visitor_id = '{{ subject.merged_id }}'
    )
{%- endmacro %}


{#- Rows as JSON can hold them, less the bookkeeping. A fraction becomes text, which keeps its digits. -#}
{% macro _exported_rows(relation, condition) %}
    {% set table = run_query('select * from ' ~ relation ~ ' as exported where ' ~ condition) %}
    {% set rows = [] %}
    {% for row in table %}
        {% set cells = {} %}
        {% for value in row %}
            {% set name = table.column_names[loop.index0] | lower %}
            {% if not modules.re.fullmatch('listed_at|fingerprint|set_check|stand_in|(set|day|respelled|node|_node|_other_node)_key', name) %}
                {% do cells.update({name:
                    value if value is none or value is string or value is boolean
                    else value.isoformat() if value.isoformat is defined
                    else value | int if modules.re.fullmatch('-?[0-9]+', value | string)
                    else value | string
                }) %}
            {% endif %}
        {% endfor %}
        {% do rows.append(cells) %}
    {% endfor %}
    {% do return(rows) %}
{% endmacro %}
