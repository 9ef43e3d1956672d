{#-
    Prints the override rows that erase an alias's whole person, and changes nothing. The rows are printed and the
    notes are logged, so that under --quiet the output can be added to the seed. What is left out is a row too, which does nothing. See _operations.yml.
-#}
{% macro identity_erase(alias=none) %}
    {% set settings = identity_resolution._settings() %}
    {% set subject = identity_resolution._subject('alias', alias, settings) %}
    {% if subject.state == 'erased' %}
        {% do log('That alias is erased already.', info=true) %}
        {% do return(none) %}
    {% elif subject.state == 'unseen' %}
        {% do identity_resolution._fail('no source had that alias at the last build. Check its type and spelling, or run dbt build first.') %}
    {% endif %}

    {% set aliases = identity_resolution._fetch(identity_resolution._erasable(subject, settings)) if subject.state == 'known' else [subject] %}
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
    {% set lines = [] if columns else [names | join(',')] %}
    {% for row in aliases | rejectattr('is_kept') | list + kept %}
        {% set given = {'action': 'left_out', 'alias_type': row.alias_type} if row.is_kept else {'action': 'erase'} %}
        {% set cells = [] %}
        {% for name in names %}
            {% do cells.append(row.alias_id if name == 'alias_id' else given.get(name, '')) %}
        {% endfor %}
        {% do lines.append(cells | join(',')) %}
    {% endfor %}

    {% if subject.state == 'rejected' %}
        {% do log('That value was rejected, so it belongs to no person. The row erases it alone.', info=true) %}
    {% endif %}
    {% do log('Others share the aliases in the left_out rows. To erase one too, change its action to erase.', info=true) if kept %}
    {% do log('Add these rows to the seed or model that identity_overrides names, and run dbt build:', info=true) %}
    {% do print(lines | join('\n')) %}
{% endmacro %}


{#- A person's aliases, and those that they once had. One may be somebody else's too without any sighting to show it. -#}
{% macro _erasable(subject, settings) -%}
    with contested as (
        select distinct links._other_node_key as node_key
        from {{ identity_resolution._links_of(subject) }} as links
        where
            links.far_key = links._node_key and links.alias_type <> links.other_alias_type
            and (links.outcome = 'no_evidence' or links._other_node_key in (
                select crowded.node_key from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as crowded where crowded.is_crowded
            ))
            and links.outcome not in ('unlinked', 'too_common', 'echo')
    )

    select
        aliases.alias_id,
        aliases.alias_type,
        aliases.is_shared or contested.node_key is not null as is_kept
    from {{ identity_resolution._built('identity__user_aliases') }} as aliases
    left join contested on aliases._node_key = contested.node_key
    where aliases.merged_id = '{{ subject.merged_id }}'
    {%- if load_relation(ref('identity_resolution', 'int_identity__id_history')) %}
    union all
    select alias_id, null, false from {{ ref('identity_resolution', 'int_identity__id_history').render() }} as history
    where entry_type = 'gone' and ended_at is null and not was_shared and merged_id = '{{ subject.merged_id }}'
    {%- endif %}
    order by 1
{%- endmacro %}
