{#- Every row and column of a table, with what its column of old merged_ids leads to now. See _people.yml. -#}
{% macro current_ids(relation, column='merged_id', prefix='current_') -%}
    {%- do identity_resolution._check_expression('current_ids: column', column) -%}
    {%- set columns = identity_resolution._table_columns(relation) -%}
    {%- do identity_resolution._check_caller('current_ids', prefix, ['merged_id', 'id_status'], columns, identity_resolution._settings()) -%}
    {%- set text = identity_resolution._as_text(identity_resolution._field('current_ids: column', column, columns).sql) -%}
    {%- set old_id = identity_resolution._lower(identity_resolution._trimmed(text)) -%}
    {%- set is_ambiguous = '_known_is_shared or _past_was_shared' -%}

{#- The joined columns are renamed so that the caller's expression cannot meet them. #}
select
    identity_rows.*,
    case when {{ is_ambiguous }} then null else coalesce(_known_merged_id, _past_merged_id) end as {{ prefix }}merged_id,
    case
        when {{ is_ambiguous }} then 'ambiguous'
        when coalesce(_known_merged_id, _past_merged_id) is null then 'unknown'
        when _known_merged_id = _known_alias_id then 'unchanged'
        else 'changed'
    end as {{ prefix }}id_status
from (select * from {{ relation }}) as identity_rows
left join (
    select
        alias_id as _known_alias_id,
        merged_id as _known_merged_id,
        is_shared as _known_is_shared
    from {{ ref('identity_resolution', 'identity__user_aliases').render() }}
) as known on {{ old_id }} = _known_alias_id
left join (
    select
        alias_id as _past_alias_id,
        merged_id as _past_merged_id,
        was_shared as _past_was_shared
    from {{ ref('identity_resolution', 'int_identity__id_history').render() }} as history
    where ended_at is null and (entry_type = 'gone' or was_shared)
) as past on {{ old_id }} = _past_alias_id
{%- endmacro %}
