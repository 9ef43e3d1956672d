-- One row for each email and phone of each set. Its `address_key` is a hash that no type, `store` or extension changes, so
-- all that hold one address share its choices. An erased one has only its stand-in. `plain_key` finds the opt-outs from before there were tenants.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_contact_points)) }}
{%- set is_email = identity_resolution._is_email('strength', settings) %}
{%- set is_hashed = identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'is_hashed', [true])) %}
{%- set without_extension = identity_resolution._replace_matches('coalesce(spelling, alias)', 'x[0-9]+$', '') %}
{%- set hashed = "'address:' || case when is_hashed then alias else " ~ identity_resolution._sha256('address') ~ ' end' %}

with addresses as (
    select
        *,
        {{ is_hashed }} as is_hashed,
        case when {{ is_email }} then 'email' else 'phone' end as channel,
        case when {{ is_email }} then coalesce(spelling, alias) else {{ without_extension }} end as address
    from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where
        is_usable
        and {{ identity_resolution._is_one_of('strength', identity_resolution._strengths(settings, 'normalize', identity_resolution._channels())) }}
)

select
    set_key,
    node_key,
    channel,
    alias,
    address,
    coalesce({{ identity_resolution._raw_column() }}, alias) as written,
    is_hashed,
    erased_by is not null as is_erased,
    {{ identity_resolution._md5(hashed) ~ ' as plain_key,' if identity_resolution._has_tenants() }}
    case when erased_by is not null then alias else {{ identity_resolution._md5(identity_resolution._in_tenant(hashed)) }} end as address_key
from addresses
