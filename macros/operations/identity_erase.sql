{#-
    Prints the override rows that erase an alias's whole person, and changes nothing. The rows are printed and the
    notes are logged, so that under --quiet the output can be added to the seed. See _operations.yml.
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
    {% for row in aliases | rejectattr('is_kept') %}
        {% set cells = {}.fromkeys(names, '') %}
        {% do cells.update(action='erase', alias_id=row.alias_id) %}
        {% do lines.append(cells.values() | join(',')) %}
    {% endfor %}

    {% if subject.state == 'rejected' %}
        {% do log('That value was rejected, so it belongs to no person. The row erases it alone.', info=true) %}
    {% endif %}
    {% for row in kept %}
        {% do log('Left out, as others share it: the %s with alias_id %s.' | format(row.alias_type, row.alias_id), info=true) %}
    {% endfor %}
    {% do log('Add these rows to the seed or model that identity_overrides names, and run dbt build:', info=true) %}
    {% do print(lines | join('\n')) %}
{% endmacro %}


{#- A person's aliases. A crowded one may be somebody else's too without any sighting to show it. -#}
{% macro _erasable(subject, settings) -%}
    with contested as (
        select distinct links._other_alias_key as alias_key
        from {{ identity_resolution._links_of(subject) }} as links
        inner join {{ identity_resolution._built('int_identity__crowded') }} as crowded on links._other_alias_key = crowded.alias_key
        where links.far_key = links._alias_key and links.alias_type <> links.other_alias_type and links.outcome not in ('unlinked', 'too_common')
    )

    select
        aliases.alias_id,
        aliases.alias_type,
        aliases.is_shared or contested.alias_key is not null as is_kept
    from {{ identity_resolution._built('identity__user_aliases') }} as aliases
    left join contested on aliases._alias_key = contested.alias_key
    where aliases.merged_id = '{{ subject.merged_id }}'
    order by aliases.alias_id
{%- endmacro %}
