{#- Deletes the rows that meet a condition and adds those of a table with the same columns, as one change. -#}
{% macro _replace_rows(relation, condition, rows) %}
    {% do return(adapter.dispatch('_replace_rows', 'identity_resolution')(relation, condition, rows)) %}
{% endmacro %}


{% macro default___replace_rows(relation, condition, rows) %}
    {% call statement() %}delete from {{ relation }} where {{ condition }}{% endcall %}
    {% call statement('main') %}insert into {{ relation }} select * from {{ rows }}{% endcall %}
{% endmacro %}


{#- BigQuery skips partitions only for a constant filter, so those that hold outdated rows are looked up first. -#}
{% macro bigquery___replace_rows(relation, condition, rows) %}
    {% set partition = adapter.parse_partition_by(config.get('partition_by')) %}
    {% set filters = [condition] %}
    {% if partition and partition.data_type != 'int64' %}
        {% set day = partition.field if partition.data_type == 'date' else 'date(' ~ partition.field ~ ')' %}
        {% set days = [] %}
        {% for row in run_query('select distinct ' ~ day ~ ' from ' ~ relation ~ ' where ' ~ condition ~ ' order by 1') %}
            {% do days.append(row[0]) %}
        {% endfor %}
        {% set tests = [day ~ " in ('" ~ days | select | join("', '") ~ "')"] if days | select | list else [] %}
        {% do filters.append((tests + ([partition.field ~ ' is null'] if none in days else [])) | join(' or ') or 'false') %}
    {% endif %}
    {% call statement('main') %}
        begin transaction;
        delete from {{ relation }} where ({{ filters | join(') and (') }});
        insert into {{ relation }} select * from {{ rows }};
        commit transaction;
    {% endcall %}
{% endmacro %}


{% macro snowflake___replace_rows(relation, condition, rows) %}
    {% do identity_resolution._merge_rows(relation, condition, rows) %}
{% endmacro %}


{#- Plain files cannot lose a row, so the table is written anew. -#}
{% macro spark___replace_rows(relation, condition, rows) %}
    {% if identity_resolution._spark_has_transactions() %}
        {% do identity_resolution._merge_rows(relation, condition, rows) %}
    {% else %}
        {% set kept = 'select * from ' ~ relation ~ ' where not coalesce(' ~ condition ~ ', false)' %}
        {% do identity_resolution._replace_table(relation, kept ~ ' union all select * from ' ~ rows) %}
    {% endif %}
{% endmacro %}


{#- One statement, and so one change. Its clauses may hold no subquery, so outdated rows are matched by the
    values of the columns that the condition reads. -#}
{% macro _merge_rows(relation, condition, rows) %}
    {% set words = modules.re.findall('\\w+', condition | lower) %}
    {% set names = adapter.get_columns_in_relation(relation) | map(attribute='name') | list %}
    {% set columns, keys = [], [] %}
    {% for name in names %}
        {% do columns.append(adapter.quote(name)) %}
        {% do keys.append(columns[-1]) if name | lower in words %}
    {% endfor %}
    {% call statement('main') %}
        merge into {{ relation }} as old_rows
        using (
            select false as _is_outdated, {{ columns | join(', ') }} from {{ rows }}
            union all
            select true as _is_outdated {%- for column in columns %}, {{ column if column in keys else 'null' }}{% endfor %}
            from (select distinct {{ keys | join(', ') }} from {{ relation }} where {{ condition }}) as outdated
        ) as given
        on given._is_outdated {%- for key in keys %} and old_rows.{{ key }} is not distinct from given.{{ key }}{% endfor %}
        when matched then delete
        when not matched and not given._is_outdated then
            insert ({{ columns | join(', ') }}) values (given.{{ columns | join(', given.') }})
    {% endcall %}
{% endmacro %}
