-- One row for each window in which a non-account alias belongs to a person: from_timestamp < t <= to_timestamp.
{%- set settings = identity_resolution._settings() %}
{{ config(
    enabled=settings.is_on,
    meta={
        'identity_update': 'listed',
        'identity_listed_by': '_alias_key',
        'identity_follows': identity_resolution._followed('identity__user_aliases', settings.sources),
    },
    **identity_resolution._layout(['alias_id'])
) }}

select
    alias_id,
    alias_type,
    alias,
    merged_id,
    canonical_alias,
    {{ identity_resolution._start_of_time() }} as from_timestamp,
    {{ identity_resolution._end_of_time() }} as to_timestamp,
    true as is_current,
    _alias_key
from {{ identity_resolution._ref('identity__user_aliases') }}
where is_identified and not is_shared and alias_type <> '{{ settings.account_type }}' {{ identity_resolution._wanted_marker() }}

union all

select
    alias_id,
    alias_type,
    alias,
    merged_id,
    canonical_alias,
    from_timestamp,
    to_timestamp,
    to_timestamp = {{ identity_resolution._end_of_time() }} as is_current,
    null as _alias_key
from {{ identity_resolution._ref('int_identity__windows') }}
where merged_id is not null
