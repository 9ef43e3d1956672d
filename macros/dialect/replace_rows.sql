{#-
    As one change, deletes the rows that have the `keys` of any row of the table `staged`, and adds those of its rows
    that meet `is_added`. Both tables have the `columns`, which are quoted. A row with a null key replaces none.
-#}
{% macro _replace_rows(relation, staged, keys, columns, is_added) %}
    {% do return(adapter.dispatch('_replace_rows', 'identity_resolution')(relation, staged, keys, columns, is_added)) %}
{% endmacro %}


{% macro _same_keys(keys, table='old_rows') -%}
    {% for key in keys %}{{ table }}.{{ key }} = given.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
{%- endmacro %}


{% macro _added_rows(staged, columns, is_added) -%}
    select {{ columns | join(', ') }} from {{ staged }} where {{ is_added }}
{%- endmacro %}


{% macro default___replace_rows(relation, staged, keys, columns, is_added) %}
    {% call statement() %}
        delete from {{ relation }} as old_rows
        using (select distinct {{ keys | join(', ') }} from {{ staged }}) as given
        where {{ identity_resolution._same_keys(keys) }}
    {% endcall %}
    {% call statement(identity_resolution._main()) %}insert into {{ relation }} {{ identity_resolution._added_rows(staged, columns, is_added) }}{% endcall %}
{% endmacro %}


{#- BigQuery skips partitions only for a constant filter, so the days that hold outdated rows are looked up first:
    among the staged rows for a date that is a key, and otherwise in the table. -#}
{% macro bigquery___replace_rows(relation, staged, keys, columns, is_added) %}
    {% set partition = adapter.parse_partition_by(config.get('partition_by')) %}
    {% set filters = ['exists (select 1 from ' ~ staged ~ ' as given where ' ~ identity_resolution._same_keys(keys) ~ ')'] %}
    {% for column in adapter.get_columns_in_relation(staged) if column.name in keys and column.dtype == 'DATE' and config.get('cluster_by') %}
        {% do filters.append(identity_resolution._is_among_days(column.name, staged)) %}
    {% endfor %}
    {% if partition and partition.data_type == 'date' and partition.field not in keys %}
        {% do filters.append(identity_resolution._is_among_days(partition.field, relation ~ ' as old_rows where (' ~ filters | join(') and (') ~ ')')) %}
    {% endif %}
    {% call statement(identity_resolution._main()) %}
        begin transaction;
        delete from {{ relation }} as old_rows where ({{ filters | join(') and (') }});
        insert into {{ relation }} {{ identity_resolution._added_rows(staged, columns, is_added) }};
        commit transaction;
    {% endcall %}
{% endmacro %}


{% macro _is_among_days(column, rows) %}
    {% set days = run_query('select distinct ' ~ column ~ ' from ' ~ rows ~ ' order by 1').columns[0].values() | list %}
    {% set tests = [column ~ " in ('" ~ days | select | join("', '") ~ "')"] if days | select | list else [] %}
    {% do return((tests + ([column ~ ' is null'] if none in days else [])) | join(' or ') or 'false') %}
{% endmacro %}


{% macro snowflake___replace_rows(relation, staged, keys, columns, is_added) %}
    {% do identity_resolution._merge_rows(relation, staged, keys, columns, is_added) %}
{% endmacro %}


{#- Plain files cannot lose a row, so the table is written anew. -#}
{% macro spark___replace_rows(relation, staged, keys, columns, is_added) %}
    {% if identity_resolution._spark_has_transactions() %}
        {% do identity_resolution._merge_rows(relation, staged, keys, columns, is_added) %}
    {% else %}
        {% set kept = 'select old_rows.* from ' ~ relation ~ ' as old_rows left anti join ' ~ staged ~ ' as given on ' ~ identity_resolution._same_keys(keys) %}
        {% do identity_resolution._replace_table(relation, kept ~ ' union all ' ~ identity_resolution._added_rows(staged, columns, is_added)) %}
    {% endif %}
{% endmacro %}


{#- One statement, and so one change. Each outdated row meets exactly one row that deletes it. -#}
{% macro _merge_rows(relation, staged, keys, columns, is_added) %}
    {% call statement(identity_resolution._main()) %}
        merge into {{ relation }} as old_rows
        using (
            select false as _is_outdated, {{ columns | join(', ') }} from {{ staged }} where {{ is_added }}
            union all
            select true as _is_outdated {%- for column in columns %}, {{ column if column.strip('"`') | lower in keys else 'null' }}{% endfor %}
            from (select distinct {{ keys | join(', ') }} from {{ staged }}) as outdated
        ) as given
        on given._is_outdated and {{ identity_resolution._same_keys(keys) }}
        when matched then delete
        when not matched and not given._is_outdated then
            insert ({{ columns | join(', ') }}) values (given.{{ columns | join(', given.') }})
    {% endcall %}
{% endmacro %}
