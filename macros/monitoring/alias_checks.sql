{#- The checks on single devices, values and people. Each is raised only while its subject is in use. -#}

{% macro _busy_devices(settings) -%}
    {%- set limits = [settings.device_warn_accounts, settings.device_error_accounts] | select | list -%}
    select * from (
        select
            {{ identity_resolution._type_name('strength', settings) }} as alias_type,
            alias,
            alias_id,
            account_count,
            first_seen_at,
            last_seen_at,
            account_count > {{ settings.device_error_accounts }} and {{ settings.device_error_accounts }} > 0 as is_error
        from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
        where
            {{ 'account_count > ' ~ limits | min if limits else 'false' }}
            and is_device
            and {{ identity_resolution._seen_within('last_seen_at', settings.in_use_days, settings) }}
    ) as devices
    where not {{ identity_resolution._is_known(settings.known_kiosks, 'alias_type', 'alias', 'alias_id') }}
{%- endmacro %}


{#- From the sets, because a rejected value is in no link. A value on N devices is in at least N sets, and few are. -#}
{% macro _common_values(settings) -%}
    {%- set members = '(select * from ' ~ ref('identity_resolution', 'int_identity__members').render() ~ " as members where erased_by is null and coalesce(status, '') <> 'unused')" -%}
    with counted as (
        select
            members.node_key,
            min(members.strength) as strength,
            min(members.alias) as alias,
            {{ identity_resolution._any('not members.is_usable') }} as is_listed,
            min(members.first_seen_at) as first_seen_at,
            max(members.last_seen_at) as last_seen_at,
            count(distinct beside.node_key) as devices
        from {{ members }} as members
        inner join {{ ref('identity_resolution', 'int_identity__members').render() }} as beside on members.set_key = beside.set_key and members.place <> beside.place
        where beside.is_usable and beside.is_device and members.node_key in (
            select sets.node_key from {{ members }} as sets
            where {{ settings.value_warn_devices }} > 0 and sets.node_key in (
                select recent.node_key from {{ members }} as recent where {{ identity_resolution._seen_within('recent.last_seen_at', settings.in_use_days, settings) }}
            )
            group by sets.node_key
            having count(*) > {{ settings.value_warn_devices }}
        )
        group by members.node_key, beside.strength
    ),

    named as (
        select
            strength,
            alias,
            is_listed,
            {{ identity_resolution._type_name('strength', settings) }} as alias_type,
            {{ identity_resolution._alias_id(identity_resolution._type_name('strength', settings), 'alias') }} as alias_id,
            min(first_seen_at) as first_seen_at,
            max(last_seen_at) as last_seen_at,
            max(devices) as devices
        from counted
        group by strength, alias, is_listed
    )

    select * from named
    where
        devices > {{ settings.value_warn_devices }}
        and not {{ identity_resolution._is_known(settings.known_kiosks + settings.known_values, 'alias_type', 'alias', 'alias_id') }}
{%- endmacro %}


{#- The monthly limit is the tighter one, so that a loyal customer with years of cookies is no finding. -#}
{% macro _large_persons(settings) -%}
    with sized as (
        select
            merged_id,
            {{ identity_resolution._type_name('canonical_strength', settings) }} as canonical_alias_type,
            canonical_alias,
            count(*) as aliases,
            count(case when {{ identity_resolution._seen_within('last_seen_at', 30, settings) }} then 1 end) as monthly_aliases,
            min(first_seen_at) as first_seen_at,
            max(last_seen_at) as last_seen_at
        from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
        where merged_id in (
            select aliases.merged_id from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }} as aliases
            where {{ identity_resolution._seen_within('aliases.last_seen_at', settings.in_use_days, settings) }}
        )
        group by merged_id, canonical_strength, canonical_alias
    ),

    judged as (
        select
            *,
            aliases > {{ settings.person_warn_aliases }} and {{ settings.person_warn_aliases }} > 0 as is_over_in_all
        from sized
    )

    select * from judged
    where
        (is_over_in_all or (monthly_aliases > {{ settings.person_warn_monthly_aliases }} and {{ settings.person_warn_monthly_aliases }} > 0))
        and not {{ identity_resolution._is_known(settings.known_kiosks + settings.known_values, 'canonical_alias_type', 'canonical_alias', 'merged_id') }}
{%- endmacro %}


{% macro _seen_within(time, days, settings) -%}
    {{ identity_resolution._local_date(time, settings.timezone) }} >= {{ identity_resolution._days_ago(days, settings) }}
{%- endmacro %}


{#- Whether an alias is in a list from _value_list, by its value in any letter case or by its alias_id. -#}
{% macro _is_known(entries, alias_type, alias, alias_id) -%}
    (
        false
        {%- for type in entries | map(attribute='type') | unique %}
        {%- set values %}
            {%- for entry in entries if entry.type == type %}
                {{- identity_resolution._literal(entry.value | trim | lower) }}{{ ', ' if not loop.last }}
            {%- endfor %}
        {%- endset %}
        or (
            ({{ identity_resolution._lower(alias) }} in ({{ values }}) or {{ alias_id }} in ({{ values }}))
            {{ 'and ' ~ alias_type ~ ' = ' ~ identity_resolution._literal(type) if type }}
        )
        {%- endfor %}
    )
{%- endmacro %}
