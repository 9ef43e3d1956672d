{#- Settings for the transaction in which a model is built. -#}
{% macro _prepare_session() %}
    {% do return(adapter.dispatch('_prepare_session', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___prepare_session() %}{% endmacro %}


{#- The stock 4 MB sends every hash and sort to disk, and compiling these wide expressions costs more than it saves.
    A CTE's size is a guess, and a nested loop chosen on a low guess would not finish. -#}
{% macro postgres___prepare_session() %}
    {% call statement() %}
        set local jit = off;
        set local enable_nestloop = off;
        {%- if (config.get('meta') or {}).identity_has_shards %}
        set local parallel_tuple_cost = 1;
        {%- endif %}
        select set_config('work_mem', '256MB', true) where pg_size_bytes(current_setting('work_mem')) < 256 * 1024 * 1024
    {% endcall %}
{% endmacro %}


{% macro bigquery___prepare_session() %}
    {% do identity_resolution._refuse_default_collation("alter schema %s set default collate ''") %}
{% endmacro %}


{% macro snowflake___prepare_session() %}
    {% do identity_resolution._refuse_default_collation("alter schema %s set default_ddl_collation = ''") %}
{% endmacro %}


{% macro spark___prepare_session() %}
    {% do identity_resolution._refuse_default_collation('alter schema %s default collation utf8_binary') %}
{% endmacro %}


{#- A schema's default collation would make the cookies aB and Ab one. The first model looks, for all of them. -#}
{% macro _refuse_default_collation(fix) %}
    {% if model.name == 'int_identity__sets' %}
        {% set probe = identity_resolution._scratch_relation('staged') %}
        {% do identity_resolution._create_scratch(probe, "select 'a' as letter") %}
        {% set is_collated = run_query('select count(*) from ' ~ probe ~ " where letter < 'B'")[0][0] > 0 %}
        {% do identity_resolution._drop_tables([probe]) %}
        {% if is_collated %}
            {% do identity_resolution._fail(
                'new tables in ' ~ this.schema ~ ' get a collation, but identifiers must compare byte by byte. Run: '
                ~ fix | format(this.without_identifier())
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
