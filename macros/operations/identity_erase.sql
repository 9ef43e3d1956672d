{#-
    Prints the override rows that erase an alias's whole person, and changes nothing. The rows are printed and the
    notes are logged, so that under --quiet the output can be added to the seed. What is left out is a row too. See _operations.yml.
-#}
{% macro identity_erase(alias=none, tenant=none) %}
    {% set settings = identity_resolution._settings() %}
    {% set subject = identity_resolution._subject('alias', alias, settings, tenant) %}
    {% if subject.state == 'erased' %}
        {% do log('That alias is erased already.', info=true) %}
        {% do return(none) %}
    {% elif subject.state == 'unseen' %}
        {% do identity_resolution._refuse_unseen_alias() %}
    {% endif %}

    {% set aliases = [subject] if subject.state != 'known' else identity_resolution._fetch(identity_resolution._with_sources(
        identity_resolution._erasable(subject) ~ ' union all ' ~ identity_resolution._own_rejections(subject, settings), settings
    )) %}
    {% set kept = aliases | selectattr('is_kept') | list %}
    {% if subject.alias_id in kept | map(attribute='alias_id') %}
        {% do identity_resolution._fail(
            'several people share that alias, so it does not say who to erase. Give one that is theirs alone; identity_explain lists the people. '
            ~ 'To erase this alias only, add an erase row with the alias_id ' ~ subject.alias_id ~ '.'
        ) %}
    {% endif %}

    {% set columns = identity_resolution._override_columns(settings) if settings.has_overrides else {} %}
    {% if columns and 'alias_id' not in columns %}
        {% do identity_resolution._bad_setting('identity_overrides', settings.overrides[1], 'It has no alias_id column. Add one, and build it again.') %}
    {% endif %}
    {% set names = columns | list or identity_resolution._override_names() %}
    {% set file = identity_resolution._overrides_file() %}
    {% set lines = [] if columns else [names | join(file.delimiter)] %}
    {% for row in aliases | rejectattr('is_kept') | list + kept %}
        {% set given = {
            'action': 'left_out' if row.is_kept else 'erase', 'alias_type': row.alias_type, 'alias_id': row.alias_id,
            'source' if 'source' in names else 'other_alias_type': row.sources,
        } %}
        {% set cells = [] %}
        {% for name in names %}
            {% do cells.append(given.get(name) or '') %}
        {% endfor %}
        {% do lines.append(identity_resolution._override_line(cells, file.delimiter)) %}
    {% endfor %}

    {% if subject.state == 'rejected' %}
        {% do log('That value was rejected, so it belongs to no person. The row erases it alone.', info=true) %}
    {% endif %}
    {% do log('Others share the aliases in the left_out rows. To erase one too, change its action to erase.', info=true) if kept %}
    {% do log('Add these rows to the seed or model that identity_overrides names, and run dbt build. To keep an alias, change its action to left_out.', info=true) %}
    {% do identity_resolution._print_unlogged(lines, file.line_end) %}
{% endmacro %}


{#- The columns of _erasable for the echoes and rejected values of a person's rows, such as kim@noemail.com, that are on nobody else's. -#}
{% macro _own_rejections(subject, settings) -%}
    {%- set members = ref('identity_resolution', 'int_identity__members').render() -%}
    {%- set alias_type = identity_resolution._type_name('rejected.strength', settings) -%}
    select {{ identity_resolution._alias_id(alias_type, 'rejected.alias') }}, {{ alias_type }}, rejected.node_key, false
    from {{ members }} as rejected
    left join (
        select members.set_key, {{ identity_resolution._any("aliases.merged_id = '" ~ subject.merged_id ~ "'") }} as is_theirs
        from {{ members }} as members
        inner join {{ ref('identity_resolution', 'int_identity__aliases').render() }} as aliases on members.alias_key = aliases.alias_key
        where members.is_usable and aliases.rejection is null and not aliases.is_contested
        group by members.set_key
    ) as owners on rejected.set_key = owners.set_key
    where
        rejected.erased_by is null
        and ({{ identity_resolution._is_rejected('rejected.') }} or rejected.node_key in (
            select echoes.node_key from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as echoes where echoes.rejection = 'echo'
        ))
        and lower(rejected.alias) not in (
            select replace(placeholder, '`', '') from {{ ref('identity_resolution', 'identity__placeholders').render() }} where part = 'value'
        )
    group by {{ identity_resolution._tenant('rejected.') }} rejected.strength, rejected.alias, rejected.node_key
    having {{ identity_resolution._any('owners.is_theirs') }} and not {{ identity_resolution._any('not owners.is_theirs') }}
{%- endmacro %}


{% macro _with_sources(aliases, settings) -%}
    select theirs.alias_id, theirs.alias_type, theirs.is_kept, {{ identity_resolution._source_names(settings) }} as sources
    from ({{ aliases }}) as theirs
    left join {{ ref('identity_resolution', 'int_identity__day_values').render() }} as day_values on theirs.node_key = day_values.node_key
    group by theirs.alias_id, theirs.alias_type, theirs.is_kept
    order by {{ identity_resolution._type_strength('theirs.alias_type', settings) }} nulls last, theirs.alias_id
{%- endmacro %}
