-- One row, with the format in which this schema's tables are stored. Every other model comes after it, so its hook
-- can refuse a schema that is unfit, and bring one of an earlier release up to date.
{%- set settings = identity_resolution._settings() %}
{{ config(pre_hook='{{ identity_resolution._open_schema() }}', **identity_resolution._config('view', settings='facts')) }}
{%- do identity_resolution._check_tables_exist(settings) if settings.is_on and not execute %}

select
    {{ identity_resolution._stored_format() }} as stored_format,
    {{ 'true' if identity_resolution._is_trial_schema() else 'false' }} as is_trial
from (select 1 as one) as one_row
