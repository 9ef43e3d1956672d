{#- Settings for the transaction in which a model is built. -#}
{% macro _prepare_session() %}
    {% do return(adapter.dispatch('_prepare_session', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___prepare_session() %}{% endmacro %}


{#- The stock 4 MB sends every hash and sort to disk, and compiling these wide expressions costs more than it saves. -#}
{% macro postgres___prepare_session() %}
    {% call statement() %}
        set local jit = off;
        select set_config('work_mem', '256MB', true) where pg_size_bytes(current_setting('work_mem')) < 256 * 1024 * 1024
    {% endcall %}
{% endmacro %}
