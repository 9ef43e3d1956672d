{#-
    What identity_diff found, as plain data. *Old* is the other schema and *new* this target. Only documented outputs
    are read, so the other side may be of an earlier release.
-#}
{% macro _difference(against, database, limit) %}
    {% set settings = identity_resolution._settings() %}
    {% do identity_resolution._check_is_on(settings) %}
    {% for name, value in [('against', against)] + ([('database', database)] if database is not none else []) %}
        {% if value is not string or not modules.re.fullmatch('[\\w$-]+', value) %}
            {% do identity_resolution._bad_setting(
                'the argument ' ~ name, value, "Give one plain name, as in --args '{against: analytics_identity, database: prod}'."
            ) %}
        {% endif %}
    {% endfor %}

    {% set old, new = {}, {} %}
    {% for name in ['user_aliases', 'links'] + (['events_stitched'] if settings.has_events else []) %}
        {% set here = identity_resolution._built('identity__' ~ name) %}
        {% set there = adapter.get_relation(database or here.database, against, here.identifier) %}
        {% if not there and name != 'events_stitched' %}
            {% do identity_resolution._bad_setting(
                'the argument against', against, 'It has no ' ~ here.identifier ~ '. Name the schema of the package there, which by default ends in _identity.'
            ) %}
        {% elif against | lower == here.schema | lower and (database or here.database) | lower == here.database | lower %}
            {% do identity_resolution._bad_setting('the argument against', against, "That is this target's own schema. Build the change in another target, and run this there.") %}
        {% endif %}
        {% do old.update({name: there}) %}
        {% do new.update({name: here}) %}
    {% endfor %}

    {% set pairs = identity_resolution._id_pairs(old, new, settings) %}
    {% do return({
        'people': identity_resolution._fetch(identity_resolution._people_changed(pairs, old, new))[0],
        'events': identity_resolution._fetch(identity_resolution._events_moved(old, new))[0] if old.get('events_stitched') else none,
        'merges': identity_resolution._largest_groups(pairs, 'new_id', new, old, limit),
        'splits': identity_resolution._largest_groups(pairs, 'old_id', old, new, limit),
    }) %}
{% endmacro %}


{#- Each old and new person that have an alias in common. A device or a shared alias can change hands with no merge, so it does not count. -#}
{% macro _id_pairs(old, new, settings) -%}
    select
        was.merged_id as old_id,
        is_now.merged_id as new_id,
        count(*) as alias_count
    from {{ old.user_aliases }} as was
    inner join {{ new.user_aliases }} as is_now on was.alias_id = is_now.alias_id
    where
        was.is_identified
        and not {{ identity_resolution._is_one_of_texts('was.alias_type', settings.types.values() | selectattr('kind', 'eq', 'device') | map(attribute='name') | list) }}
        and (was.alias_id = was.merged_id or not (was.is_shared or is_now.is_shared))
    group by was.merged_id, is_now.merged_id
{%- endmacro %}


{% macro _people_changed(pairs, old, new) -%}
    with pairs as ({{ pairs }}),

    judged as (
        select
            *,
            count(*) over (partition by new_id) > 1 as is_merge,
            count(*) over (partition by old_id) > 1 as is_split
        from pairs
    ),

    counted as (
        select
            count(distinct case when is_merge then old_id end) as merging,
            count(distinct case when is_merge then new_id end) as merged,
            count(distinct case when is_split then old_id end) as splitting,
            count(distinct case when is_split then new_id end) as parts,
            count(case when not is_merge and not is_split and old_id <> new_id then 1 end) as renamed,
            count(case when not is_merge and not is_split and old_id = new_id then 1 end) as unchanged,
            count(distinct old_id) as remaining
        from judged
    )

    select
        counted.*,
        old_people,
        new_people,
        old_people - remaining as gone,
        old_people - unchanged as changed
    from counted
    cross join (select count(distinct merged_id) as old_people from {{ old.user_aliases }} where is_identified) as old_side
    cross join (select count(distinct merged_id) as new_people from {{ new.user_aliases }} where is_identified) as new_side
{%- endmacro %}


{#- Events need not have a unique id, so those of one source, id and time are compared as a group. -#}
{% macro _events_moved(old, new) -%}
    with by_person as (
        select source_name, event_id, event_timestamp, sum(is_old) as old_count, sum(1 - is_old) as new_count
        from (
            select source_name, event_id, event_timestamp, merged_id, 1 as is_old from {{ old.events_stitched }}
            union all
            select source_name, event_id, event_timestamp, merged_id, 0 as is_old from {{ new.events_stitched }}
        ) as both_sides
        group by source_name, event_id, event_timestamp, merged_id
    ),

    by_event as (
        select
            sum(old_count) as old_total,
            sum(new_count) as new_total,
            least(sum(old_count), sum(new_count)) as on_both,
            sum(least(old_count, new_count)) as stayed
        from by_person
        group by source_name, event_id, event_timestamp
    )

    select
        coalesce(sum(on_both), 0) as compared,
        coalesce(sum(on_both - stayed), 0) as moved,
        coalesce(sum(old_total - on_both), 0) as old_only,
        coalesce(sum(new_total - on_both), 0) as new_only
    from by_event
{%- endmacro %}


{#- The people of the side `joined` who are several on the side `apart`, largest first, each with a link if one explains it. -#}
{% macro _largest_groups(pairs, id, joined, apart, limit) %}
    {% set largest %}
        select {{ id }} as merged_id, count(*) as people, sum(alias_count) as aliases
        from ({{ pairs }}) as pairs
        group by {{ id }}
        having count(*) > 1
        order by 2 desc, 3 desc, 1
        limit {{ limit }}
    {% endset %}
    {% set people = identity_resolution._fetch(largest) %}
    {% set links = identity_resolution._fetch(identity_resolution._explaining_links(people | map(attribute='merged_id') | list, joined, apart)) if people else [] %}
    {% set groups = [] %}
    {% for person in people %}
        {% do groups.append(dict(person, cause=links | selectattr('merged_id', 'eq', person.merged_id) | first | default(none))) %}
    {% endfor %}
    {% do return(groups) %}
{% endmacro %}


{#- The link that best explains each person: one between two people of the other side, or else one at an alias that leads to two, as a new phone does. -#}
{% macro _explaining_links(merged_ids, joined, apart) -%}
    with their_aliases as (
        select own.alias_id, own.merged_id, other.merged_id as apart_id
        from {{ joined.user_aliases }} as own
        left join {{ apart.user_aliases }} as other on own.alias_id = other.alias_id and other.is_identified and (not other.is_shared or other.alias_id = other.merged_id)
        where {{ identity_resolution._is_one_of_texts('own.merged_id', merged_ids) }}
    ),

    used as (
        select links.*, a.merged_id, a.apart_id, b.apart_id as other_apart_id
        from {{ joined.links }} as links
        inner join their_aliases as a on links.alias_id = a.alias_id
        inner join their_aliases as b on links.other_alias_id = b.alias_id
        where links.is_used and coalesce(a.apart_id <> b.apart_id, true)
    ),

    junctions as (
        select alias_id
        from (select alias_id, other_apart_id as apart_id from used union all select other_alias_id, apart_id from used) as ends
        group by alias_id
        having count(distinct apart_id) > 1
    ),

    ranked as (
        select
            used.*,
            other.outcome as other_outcome,
            row_number() over (
                partition by used.merged_id
                order by
                    case when used.apart_id <> used.other_apart_id then 0 when coalesce(a.alias_id, b.alias_id) is not null then 1 else 2 end,
                    case when other.is_used then 1 else 0 end, used.first_seen_at desc nulls last, used.alias_id, used.other_alias_id
            ) as place
        from used
        left join junctions as a on used.alias_id = a.alias_id
        left join junctions as b on used.other_alias_id = b.alias_id
        left join {{ apart.links }} as other on used.alias_id = other.alias_id and used.other_alias_id = other.other_alias_id
    )

    select merged_id, alias_type, alias, other_alias_type, other_alias, sources, evidence, is_override, other_outcome
    from ranked
    where place = 1
{%- endmacro %}
