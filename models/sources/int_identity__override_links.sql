-- One row for each pair of aliases that the overrides link or unlink, in the shape of a set of two.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.has_overrides) }}
{%- if identity_resolution._renders(['identity__placeholders', 'int_identity__listed_values'], overrides=true) %}
{%- set types = settings.types.values() | list %}

{%- set pairs %}
with typed as (
    select
        action,
        alias as given_alias,
        other_alias as given_other_alias,
        {{ identity_resolution._override_strength('alias_type', settings) }} as strength,
        {{ identity_resolution._override_strength('other_alias_type', settings) }} as other_strength
    from {{ identity_resolution._override_rows(settings) }} as overrides
    where action in ('link', 'unlink')
),

stronger_first as (
    select
        action,
        given_alias,
        given_other_alias,
        least(strength, other_strength) as strength_1,
        greatest(strength, other_strength) as strength_2,
        case when strength <= other_strength then given_alias else given_other_alias end as raw_1,
        case when strength <= other_strength then given_other_alias else given_alias end as raw_2
    from typed
),

cleaned as (
    {{ identity_resolution._cleaned('stronger_first', ['action', 'given_alias', 'given_other_alias'], [types, types], settings) }}
)

select * from cleaned
{%- endset %}
{%- if identity_resolution._is_building() %}
    {%- do identity_resolution._check_override_pairs(pairs) %}
{%- endif %}

select distinct
    action,
    strength_1,
    alias_1,
    alias_key_1,
    status_1,
    strength_2,
    alias_2,
    alias_key_2,
    status_2
from ({{ pairs }}) as pairs
where alias_key_1 is not null and alias_key_2 is not null
{%- endif %}
